// A RoundCard is the part of the Play screen on which words are entered. It shows a Session. Text goes
// to the server as it was typed: only the server spells a word and judges it.

import { count, html, number } from "../../shared/dom.js";
import { drawPath } from "../../shared/path.js";
import { cellNumbers, drawBoard, parseBoard, rowsAndColumns } from "./board.js";
import { Clock } from "./clock.js";
import { Drag } from "./drag.js";
import { find } from "./find.js";
import { isOnlyInMemory } from "./play-storage.js";

/** @import { Ruling, Session } from "./play-session.js" */

const hintsExplained = "Top: how many unfound words start on the tile. Bottom: how many use it.";

export class RoundCard {
  #root;
  #field;
  #hintsButton;
  #clock;
  #drag;
  /** @type {Session | undefined} */
  #session;
  #board = parseBoard("");
  /** The hints on the drawing, in JSON. */
  #drawnHints = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#field = find(root, "[name=word]", HTMLInputElement);
    this.#hintsButton = find(root, ".hints");
    this.#clock = new Clock(find(root, ".scoreboard"));
    this.#drag = new Drag(find(root, ".stage"), {
      onChange: () => this.#showDraggedPath(),
      onFinish: () => this.#submit(),
    });

    this.#field.addEventListener("input", () => this.#clearPath());
    // The field is left as it is typed, and only the form sends it, so an input method can compose.
    find(root, "form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
      if (event.submitter === document.activeElement) this.#focusField();
    });
    // Wherever the focus is, a letter is part of a word, and lands in the field once that has it.
    document.addEventListener("keydown", (event) => {
      const isLetter =
        /^(\p{L}|Dead|Process)$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
      if (isLetter && root.offsetParent) this.#field.focus();
    });
    this.#hintsButton.addEventListener("click", (event) => {
      this.#hintsButton.setAttribute("aria-pressed", String(!this.#wantsHints));
      this.update();
      const byPointer = event.detail > 0;
      if (byPointer) this.#focusField();
    });
    find(root, ".end").addEventListener("click", () => this.#session?.end());
  }

  /** @param {Session} session */
  open(session) {
    const { board, seconds, toFind } = session.saved;
    this.close();
    this.#session = session;
    this.#board = parseBoard(board);
    this.#drawnHints = "";
    this.#drag.path = [];
    this.#field.value = "";
    this.#hintsButton.setAttribute("aria-pressed", "false");
    this.#root.classList.toggle("untimed", seconds === 0);
    this.#say("", `There ${toFind === 1 ? "is" : "are"} ${count(toFind, "word")} to find.`);
    this.update();
    this.#focusField();
    if (seconds > 0) this.#clock.start(session.saved, () => session.end());
  }

  close() {
    this.#clock.stop();
    this.#session = undefined;
  }

  /** @param {Ruling} [ruling] */
  update(ruling) {
    const session = this.#session;
    if (!session) return;
    const { score, toFind, seconds } = session.saved;
    const found = toFind - (session.left ?? toFind);
    const bonus = session.hints && session.found.size > found ? session.found.size - found : 0;
    find(this.#root, ".score").textContent = number(score);
    find(this.#root, ".found-count").textContent =
      `${number(found)} of ${number(toFind)}${bonus ? `, and ${number(bonus)} more` : ""}`;
    find(this.#root, ".found-words").replaceChildren(...foundWords(session));
    showWaiting(find(this.#root, ".queue"), session);
    this.#showLeft(seconds === 0 || this.#wantsHints ? session.hints?.left : undefined);
    this.#drawBoard(session);
    if (ruling) this.#announce(ruling);
    // Another tab may have sent the word, and had the verdict.
    else if (session.waiting.length === 0) this.#root.querySelector(".unanswered")?.remove();
  }

  get #wantsHints() {
    return this.#hintsButton.getAttribute("aria-pressed") === "true";
  }

  // On a touch screen the focus would raise a keyboard over the board.
  #focusField() {
    if (!matchMedia("(pointer: coarse)").matches) this.#field.focus();
  }

  #submit() {
    const text = this.#field.value.trim();
    const cells = this.#drag.path;
    if (!text) return;
    this.#field.value = "";
    this.#clearPath();
    const path = cells.length > 0 ? rowsAndColumns(cells, this.#board.cols) : undefined;
    // A screen reader is spared this, as it would hear it before every verdict.
    const waiting = html("span", { "aria-hidden": "true" }, html("bdi", {}, text), " is waiting…");
    this.#say("unanswered", waiting);
    this.#session?.enter({ text, path });
  }

  /** @param {Ruling} ruling */
  #announce({ word, refusal, points, path }) {
    const name = html("bdi", {}, word);
    if (refusal !== undefined) {
      this.#say("refused", name, `: ${refusal}.`);
      return;
    }
    this.#say("accepted", name, ` +${number(points)}`);
    if (this.#drag.path.length === 0) this.#drawPath(cellNumbers(path, this.#board.cols), "fading");
  }

  /**
   * @param {string} style
   * @param {...(Node | string)} parts
   */
  #say(style, ...parts) {
    find(this.#root, ".verdict").replaceChildren(html("span", { class: style }, ...parts));
  }

  /** @param {Record<string, number> | undefined} left */
  #showLeft(left) {
    const place = find(this.#root, ".words-left");
    place.hidden = !left;
    const rows = Object.entries(left ?? {}).map(([length, words]) =>
      html("div", {}, html("dt", {}, count(+length, "letter")), " ", html("dd", {}, number(words))),
    );
    find(place, "dl").replaceChildren(...rows);
  }

  /**
   * A new drawing would cut a fading path short, so there is one only when the hints change.
   * @param {Session} session
   */
  #drawBoard(session) {
    const hints = this.#wantsHints ? session.hints : undefined;
    const hintsText = JSON.stringify(hints ?? null);
    if (hintsText === this.#drawnHints) return;
    this.#drawnHints = hintsText;
    const notes = { values: session.saved.values, hints };
    find(this.#root, ".stage").replaceChildren(drawBoard(this.#board, notes));
    find(this.#root, ".hint-note").textContent = hints ? hintsExplained : "";
    this.#drawPath(this.#drag.path);
  }

  #showDraggedPath() {
    this.#field.value = this.#drag.path.map((index) => this.#board.cells[index].tile).join("");
    this.#drawPath(this.#drag.path);
  }

  #clearPath() {
    this.#drag.path = [];
    this.#drawPath([]);
  }

  /** @param {number[]} path */
  #drawPath(path, style = "") {
    const drawing = find(this.#root, ".drawing", SVGSVGElement);
    find(drawing, ".path", SVGGElement).setAttribute("class", `path ${style}`);
    drawPath(drawing, path);
  }
}

/** @param {Session} session */
function foundWords({ found }) {
  return [...found].reverse().map(([word, { points }]) => {
    return html("li", {}, html("bdi", {}, word), " ", html("small", {}, number(points)));
  });
}

/**
 * Lists the words that the server has yet to answer. The style sheet shows the list only after a
 * moment, as most answers come at once.
 * @param {HTMLElement} place an element .queue
 * @param {Session} session
 */
export function showWaiting(place, { waiting, trouble }) {
  place.hidden = waiting.length === 0;
  const promise = isOnlyInMemory()
    ? "Keep this tab open, as this browser stores nothing."
    : "Your words are safe in this browser, and will be sent.";
  setText(find(place, "b"), `${count(waiting.length, "word")} waiting.`);
  setText(find(place, "[role=status]"), trouble && `${trouble} ${promise}`);
  const items = waiting.map(({ text }) => html("li", {}, html("bdi", {}, text)));
  find(place, "ul").replaceChildren(...items);
}

/**
 * A screen reader would read a status again each time that it is set.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
