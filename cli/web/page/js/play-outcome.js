// An OutcomeCard shows a round that has ended: at once its score, and once the server has every word,
// the board's words with those that were found.

import { count, html, link, note, number } from "../../shared/dom.js";
import { addressOf } from "./address.js";
import { Explorer } from "./explorer.js";
import { find } from "./find.js";
import { within } from "./play-referee.js";
import { setText, showWaiting } from "./play-round.js";
import { Status } from "./status.js";

/** @import { Session } from "./play-session.js" */
/** @import { Options } from "./play-choices.js" */

export class OutcomeCard {
  #root;
  #explorer;
  #status;
  /** @type {Session | undefined} */
  #session;
  /** @type {Options | undefined} */
  #options;
  #hasAskedForWords = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#explorer = new Explorer(find(root, ".explorer"));
    this.#status = new Status(find(root, ":scope > .status"));
  }

  /**
   * @param {Session} session
   * @param {Options | undefined} options A guest has none.
   */
  open(session, options) {
    this.close();
    this.#session = session;
    this.#options = options;
    this.#hasAskedForWords = false;
    find(this.#root, ".explorer").hidden = true;
    this.update();
    // The focus goes to the heading, where a late press of Enter does nothing.
    find(this.#root, "h2").focus();
  }

  close() {
    this.#status.clear();
    this.#session = undefined;
  }

  update() {
    const session = this.#session;
    if (!session) return;
    const { score, isFinished } = session.saved;
    const soFar = session.waiting.length > 0 ? " so far" : "";
    setText(find(this.#root, "h2"), `You scored ${count(score, "point")}${soFar}`);
    find(this.#root, ".place").textContent = placeIn(session.round);
    showWaiting(find(this.#root, ".queue"), session);
    find(this.#root, ".uncounted").replaceChildren(
      ...listed("These came after the round was over, and do not count: ", session.saved.late),
      ...listed("Another player has these too, so they are cancelled: ", session.cancelled),
    );
    if (!isFinished) {
      const why = soFar ? "" : session.trouble;
      this.#status.say(`${why} The words that you missed will show once the server answers.`);
    } else if (!this.#hasAskedForWords) {
      this.#hasAskedForWords = true;
      this.#status.run("Reading the words…", (/** @type {AbortSignal} */ cancel) =>
        this.#showWords(session, cancel),
      );
    }
  }

  /**
   * @param {Session} session
   * @param {AbortSignal} cancel
   */
  async #showWords(session, cancel) {
    const { solve, spelling } = await within(15, (signal) => session.solution(signal), cancel);
    cancel.throwIfAborted();
    const found = new Set([...session.found.keys(), ...session.cancelled]);
    const missed = solve.words.filter((word) => !found.has(word));
    // This is the list's own order. The list scrolls to the chosen word, past any that come before.
    /** @type {(a: string, b: string) => number} */
    const bestFirst = (a, b) =>
      solve.points[b] - solve.points[a] || spelling.letters(b).length - spelling.letters(a).length;
    find(this.#root, ".explorer").hidden = false;
    this.#explorer.draw(solve);
    const view = {
      found,
      chosen: missed.toSorted(bestFirst)[0],
      figures: {
        "Found ✓": number(found.size),
        Missed: number(missed.length),
        "Best possible": number(solve.score),
      },
      options: this.#options,
      spelling,
      isGuest: !this.#options,
    };
    await this.#explorer.show(solve, view);
    this.#status.say(...this.#whereItIsKept(session));
  }

  /** @param {Session} session */
  #whereItIsKept({ round }) {
    if (!round) return ["This server records nothing, so the round is not in the history."];
    if (!this.#options) return ["Recorded. Keep this link to follow the standings below."];
    const { id, rules } = round;
    const solve = link(addressOf("recorded", { id }), `solve ${id}`);
    const leaderboard = link(addressOf("history", { rules, part: "leaderboard" }), "leaderboard");
    return ["Recorded as ", solve, ". See the ", leaderboard, "."];
  }
}

/** @param {Session["round"]} round */
function placeIn(round) {
  if (!round?.own || round.player_count < 2) return "";
  return `Rank ${number(round.own.rank)} of ${number(round.player_count)}`;
}

/**
 * @param {string} lead
 * @param {string[]} words
 */
function listed(lead, words = []) {
  return words.length > 0 ? [note(lead, html("bdi", {}, words.join(", ")))] : [];
}
