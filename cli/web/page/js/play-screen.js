// The Play screen. It shows one card at a time: the choices, an invitation, a round or its outcome.
// Whichever that is, every round in this browser goes on sending its words.

import { count, html } from "../../shared/dom.js";
import { drawPath } from "../../shared/path.js";
import { keepInAddress } from "./address.js";
import { drawBoard, parseBoard } from "./board.js";
import { find } from "./find.js";
import { keepInSight } from "./keep-in-sight.js";
import { describe, enterRound, Menus, startRound } from "./play-choices.js";
import { OutcomeCard } from "./play-outcome.js";
import { readRound, within } from "./play-referee.js";
import { RoundCard } from "./play-round.js";
import { pause, Session } from "./play-session.js";
import { Standings } from "./play-standings.js";
import { forgetOldRounds, savedName, savedRounds, saveName } from "./play-storage.js";
import { Status } from "./status.js";

/** @import { Options } from "./play-choices.js" */
/** @import { OpenRound } from "./play-referee.js" */
/** @import { Ruling } from "./play-session.js" */
/** @import { SavedRound } from "./play-storage.js" */

const secondsBetweenStandings = 2;
const secondsToStart = 15;

export class PlayScreen {
  #root;
  #welcome;
  #name;
  #menus;
  #status;
  #round;
  #outcome;
  #standings;
  /** @type {Options | undefined} A guest has none. */
  #options;
  /** @type {Map<string, Session>} */
  #sessions = new Map();
  /** @type {Session | undefined} */
  #shown;
  /** @type {OpenRound | undefined} */
  #invitation;
  /** @type {Session | undefined} The round that was on show when the last tab went. */
  #interrupted;
  /** Whether the last button pressed was the one for today's board. */
  #wantsDaily = false;
  /** What the list of rounds shows, in JSON. */
  #listed = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#welcome = find(root, ".welcome");
    const form = find(this.#welcome, "form", HTMLFormElement);
    this.#name = find(form, "[name=player]", HTMLInputElement);
    this.#menus = new Menus(form);
    this.#status = new Status(find(form, ".status"), form);
    keepInSight(find(form, ".status"));
    this.#round = new RoundCard(find(root, ".round"));
    this.#outcome = new OutcomeCard(find(root, ".outcome"));
    this.#standings = new Standings(find(root, ".standings"));

    const example = drawBoard(parseBoard("WOS/TRE/ADN"));
    drawPath(example, [0, 1, 4, 7]);
    find(this.#welcome, ".stage").append(example);

    this.#name.value = savedName();
    this.#name.addEventListener("input", () => saveName(this.#name.value));
    find(form, ".fields").addEventListener("change", () => this.#keepAddress());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#wantsDaily = event.submitter?.matches(".daily") ?? false;
      this.#start();
    });
    for (const button of root.querySelectorAll(".again, .later, .own-round")) {
      button.addEventListener("click", () => {
        this.#shown?.save({ isSetAside: true });
        this.#showWelcome();
        find(form, ".start").focus();
      });
    }

    forgetOldRounds();
    const sessions = this.#allSessions();
    this.#interrupted = sessions.find(({ saved }) => !saved.isFinished && !saved.isSetAside);
    for (const session of sessions) {
      const { seconds, endsAt } = session.saved;
      if (seconds > 0 && endsAt <= Date.now()) session.save({ hasEnded: true });
    }
    this.#keepUp();
  }

  /**
   * @param {Record<string, string>} params
   * @param {Options | undefined} options
   */
  enter(params, options) {
    this.#options = options;
    this.#root.classList.toggle("read-only", options?.read_only ?? false);
    if (options) this.#menus.fill(params, options);
    if (params.player) this.#name.value = params.player;

    const interrupted = this.#interrupted;
    this.#interrupted = undefined;
    const asksForChoices = Object.keys(params).length > 0 && this.#shown?.saved.hasEnded;
    const session = params.round
      ? this.#allSessions().find(({ saved }) => saved.code === params.round)
      : (this.#shown ?? interrupted);
    if (session && (params.round || !asksForChoices)) this.#show(session);
    else if (params.round) this.#showInvitation(params.round);
    else this.#showWelcome();
  }

  /** Returns a session for each saved round, other tabs' too, the last on show first. */
  #allSessions() {
    return savedRounds().map((saved) => this.#sessionOf(saved));
  }

  /** @param {SavedRound} saved */
  #sessionOf(saved) {
    const session = this.#sessions.get(saved.id) ?? new Session(saved, this.#onChange);
    this.#sessions.set(saved.id, session);
    return session;
  }

  /** @type {(session: Session, ruling?: Ruling) => void} */
  #onChange = (session, ruling) => {
    if (session !== this.#shown) {
      if (!this.#welcome.hidden) this.#listRounds();
    } else if (session.isGone) {
      session.save({ isSetAside: true });
      this.#showWelcome();
      this.#status.say("This server no longer has that round. It may have been deleted.");
    } else {
      this.#showCardOf(session);
      this.#round.update(ruling);
      this.#outcome.update();
      if (session.round) this.#standings.show(session.round);
    }
  };

  #start() {
    // The work reads the form itself, so Try again takes the choices as they are then.
    const waiting = this.#invitation ? "Joining…" : "Rolling a fresh board…";
    this.#status.run(waiting, async (/** @type {AbortSignal} */ cancel) => {
      saveName(this.#name.value);
      const saved = await within(secondsToStart, (signal) => this.#openRound(signal), cancel);
      cancel.throwIfAborted();
      // Today's board may be one that this browser has started already.
      const known = this.#allSessions().find((session) => session.saved.id === saved.id);
      this.#show(known ?? this.#sessionOf(saved));
    });
  }

  /** @param {AbortSignal} signal */
  #openRound(signal) {
    const player = this.#name.value.trim() || "Player";
    const options = this.#options;
    if (this.#invitation) return enterRound(this.#invitation, { player, options }, signal);
    if (!options) throw new Error("Ask for a new link to a round.");
    return startRound(this.#menus.read(), { player, isDaily: this.#wantsDaily, options }, signal);
  }

  /** @param {Session} session */
  #show(session) {
    if (session !== this.#shown) {
      this.#showCard(undefined);
      this.#shown = session;
      session.save({ isSetAside: false, shownAt: Date.now() });
      this.#showCardOf(session);
      this.#refresh();
    }
    this.#keepAddress();
  }

  /** @param {Session} session */
  #showCardOf(session) {
    const card = find(this.#root, session.saved.hasEnded ? ".outcome" : ".round");
    if (!card.hidden) return;
    this.#showCard(card);
    this.#standings.moveTo(card, session.saved.code);
    if (session.saved.hasEnded) this.#outcome.open(session, this.#options);
    else this.#round.open(session);
  }

  /** @param {HTMLElement | undefined} card */
  #showCard(card) {
    this.#round.close();
    this.#outcome.close();
    this.#status.clear();
    this.#invitation = undefined;
    for (const other of this.#root.querySelectorAll(":scope > .card")) {
      other.toggleAttribute("hidden", other !== card);
    }
    if (!this.#root.hidden) scrollTo(0, 0);
  }

  /** @param {"choices" | "nothing"} [offer] */
  #showWelcome(offer = this.#options ? "choices" : "nothing") {
    this.#shown = undefined;
    this.#showCard(this.#welcome);
    this.#welcome.dataset.offer = offer;
    this.#standings.moveTo(this.#welcome);
    this.#listRounds();
    if (offer === "choices") this.#keepAddress();
  }

  /**
   * The board stays out of sight until the player joins, which starts the clock.
   * @param {string} code
   */
  #showInvitation(code) {
    this.#showWelcome("nothing");
    this.#status.run("Reading the round…", async (/** @type {AbortSignal} */ cancel) => {
      const round = await within(secondsToStart, (signal) => readRound({ code }, signal), cancel);
      const setting = describe(round, round.seconds ?? 0, this.#options);
      find(this.#welcome, ".setting").textContent = setting;
      this.#standings.moveTo(this.#welcome, code);
      this.#updateInvitation(round);
    });
  }

  /** @param {OpenRound} round */
  #updateInvitation(round) {
    this.#invitation = round;
    // On a read-only server the board is played by routes that need the token.
    const offer = round.read_only && !this.#options ? "unjoinable" : "invitation";
    this.#welcome.dataset.offer = round.closed ? "closed" : offer;
    this.#standings.show(round);
  }

  #keepAddress() {
    const code = this.#shown?.saved.code ?? this.#invitation?.code;
    // A guest's address must stay the link, which is what lets the page load.
    if (this.#options) keepInAddress("play", code ? { round: code } : this.#menus.chosen);
  }

  /** Sends what waits in any round, as its own tab may have closed, and follows the standings. */
  async #keepUp() {
    for (;;) {
      for (const session of this.#allSessions()) session.deliver();
      await pause(secondsBetweenStandings);
      const session = this.#shown;
      // A round that the server does not keep has no standings, but needs its first hints.
      const isSettled = session?.hints && (!session.saved.code || session.round?.closed);
      if (!document.hidden && !this.#root.hidden && !isSettled) await this.#refresh();
    }
  }

  async #refresh() {
    const invitation = this.#invitation;
    try {
      await within(5, async (signal) => {
        await this.#shown?.refresh(signal);
        const round = invitation && (await readRound(invitation, signal));
        if (round && invitation === this.#invitation) this.#updateInvitation(round);
      });
    } catch {
      // The last standings stay until the next try. Words that wait have a message of their own.
    }
  }

  #listRounds() {
    const sessions = this.#allSessions().filter(({ saved }) => saved.code || !saved.isFinished);
    const listed = JSON.stringify(sessions.map((session) => [session.saved.id, stateOf(session)]));
    // New buttons would take the focus from the old ones.
    if (listed === this.#listed) return;
    this.#listed = listed;
    const place = find(this.#welcome, ".your-rounds");
    place.hidden = sessions.length === 0;
    find(place, "ul").replaceChildren(...sessions.map((session) => this.#itemFor(session)));
  }

  /** @param {Session} session */
  #itemFor(session) {
    const { title, player, hasEnded } = session.saved;
    const action = session.isGone ? "Forget" : hasEnded ? "Result" : "Resume";
    const button = html("button", { type: "button" }, action);
    button.addEventListener("click", () => {
      if (session.isGone) session.forget();
      else this.#show(session);
      this.#listRounds();
    });
    const what = html("small", {}, html("bdi", {}, title));
    const who = player ? [html("bdi", {}, player), ": "] : [];
    return html("li", {}, html("p", {}, ...who, stateOf(session), what), button);
  }
}

/** @param {Session} session */
function stateOf({ saved, waiting, isGone }) {
  return [
    count(saved.score, "point"),
    waiting.length > 0 && `${count(waiting.length, "word")} waiting`,
    isGone ? "not on this server" : !saved.hasEnded && "unfinished",
  ]
    .filter(Boolean)
    .join(", ");
}
