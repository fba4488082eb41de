// The standings of an open round, and the link that invites a friend to it.

import { count, html, number } from "../../shared/dom.js";
import { find } from "./find.js";
import { table } from "./table.js";

/** @import { OpenRound, Ranked } from "./play-referee.js" */

export class Standings {
  #root;
  #link;
  /** What the table shows, in JSON. */
  #shown = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#link = find(root, ".invitation-link input", HTMLInputElement);
    find(root, ".invite").addEventListener("click", () => this.#invite());
  }

  /**
   * Moves to a card's element .standings-place, and starts afresh.
   * @param {HTMLElement} card
   * @param {string} [code] Without one it is hidden.
   */
  moveTo(card, code) {
    find(card, ".standings-place").append(this.#root);
    this.#root.hidden = !code;
    // The link is made from its parts, so that it can never carry a token.
    this.#link.value = `${location.origin}${location.pathname}?round=${code}`;
    find(this.#root, ".invitation-link").hidden = true;
    find(this.#root, ".ranking").replaceChildren();
    this.#shown = "";
  }

  /** @param {OpenRound} round */
  show({ players, own, player_count: playerCount, closed }) {
    // The player's own row is there even if it is not among the best.
    const isListed = !own || players.some(({ player }) => player === own.player);
    const rows = isListed ? players : [...players, own];
    const shown = JSON.stringify([rows, playerCount, closed]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const ranking = table(
      ["Player", "Points", "Time"],
      rows.map((row) => cellsOf(row, row.player === own?.player, closed)),
    );
    const ownRow = ranking.tBodies[0].rows[rows.findIndex(({ player }) => player === own?.player)];
    ownRow?.setAttribute("aria-current", "true");
    find(this.#root, ".ranking").replaceChildren(rows.length > 0 ? ranking : "");
    const title = closed ? "Final standings" : "Standings";
    find(this.#root, "h3").textContent = `${title}: ${count(playerCount, "player")}`;
    find(this.#root, ".invite").hidden = closed;
  }

  async #invite() {
    const place = find(this.#root, ".invitation-link");
    place.hidden = false;
    let said = "Copied. Whoever opens it plays this board.";
    try {
      await navigator.clipboard.writeText(this.#link.value);
    } catch {
      // A page on plain HTTP has no clipboard.
      said = "Copy this link. Whoever opens it plays this board.";
      this.#link.focus();
      this.#link.select();
    }
    if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)) {
      said += " This address works only on this computer: see “boggledb serve --help”.";
    }
    find(place, ".note").textContent = said;
    place.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Ranked} row
 * @param {boolean} isOwn
 * @param {boolean} isClosed
 */
function cellsOf({ rank, player, score, elapsed, finished }, isOwn, isClosed) {
  const name = html("span", {}, html("bdi", {}, player), isOwn ? html("small", {}, " (you)") : "");
  return [
    html("div", {}, html("span", { class: "rank" }, number(rank)), " ", name),
    number(score),
    finished || isClosed ? duration(elapsed) : "playing",
  ];
}

/**
 * Writes 75 as "1:15", and 4000 as "1 h".
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.round(seconds);
  if (whole >= 3600) return `${number(Math.floor(whole / 3600))} h`;
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
