// Turns what the user types into changes of a board. It has no elements: editor.js has those.

/** @import { Game } from "./game.js" */

/**
 * A cell of board.js. If the user typed its tile, typed is the text as it was typed, so that
 * another list can spell it anew.
 * @typedef {{tile: string, value: string, bonus: string, typed?: string}} Cell
 */

/**
 * Where typing goes on.
 * @typedef {object} Caret
 * @property {number} next the cell for the next tile; past the last once that has been typed
 * @property {number} [last] the cell just typed, if the user has not moved since
 * @property {boolean} [joins] whether a letter may still join that cell's tile
 */

const token = /\[\p{L}[\p{L}\p{M}'’]*\]|\{[^}]*\}|\p{L}\p{M}*|./gsu;

/**
 * Reports whether text ends part of the way through a tile such as [TH], or a mark such as {2W}.
 * @param {string} text
 */
export function isUnfinished(text) {
  return /\[[^\]]*$|\{[^}]*$/.test(text);
}

/**
 * Types text into the cells, which it changes.
 * @param {Cell[]} cells
 * @param {Caret} start
 * @param {string} text
 * @param {Game} game
 * @returns {{caret: Caret, leftOver: string}} leftOver has the tiles for which there was no cell.
 */
export function type(cells, start, text, game) {
  let caret = start;
  let leftOver = "";
  for (const [typed] of text.normalize().matchAll(token)) {
    const current = cells[caret.last ?? caret.next];
    if (caret.joins && startsOneTile(`${current.typed}${typed}`, game)) {
      fill(current, `${current.typed}${typed}`, game);
    } else if (!/^(\p{L}|\[.|[.?])/u.test(typed)) {
      // What is neither a tile nor a mark, such as a space or a slash, only parts two tiles.
      mark(current, typed);
      caret = { ...caret, joins: false };
    } else if (caret.next < cells.length) {
      fill(cells[caret.next], typed.replace(/[[\]]/g, ""), game);
      caret = { next: caret.next + 1, last: caret.next, joins: !typed.startsWith("[") };
    } else {
      leftOver += typed;
      caret = { ...caret, joins: false };
    }
  }
  return { caret, leftOver };
}

/**
 * @param {Cell} cell
 * @param {string} typed
 * @param {Game} game
 */
export function fill(cell, typed, { spelling }) {
  cell.typed = typed;
  cell.tile = /^[.?]$/.test(typed) ? typed : spelling.spell(typed);
}

/**
 * Qu is one tile as the die shows it, and in any case under rules that have such a die. A digraph
 * can take three keys, as the Breton C'H does.
 * @param {string} typed
 * @param {Game} game
 */
function startsOneTile(typed, { spelling, q }) {
  const tile = spelling.spell(typed);
  if (tile === "QU" && (q === "qu" || typed === "Qu")) return true;
  return spelling.digraphs.some((digraph) => digraph.startsWith(tile));
}

/**
 * Gives a cell a bonus such as {2W}, or a value such as {5}. Each press of a bare digit steps from
 * a letter bonus to a word bonus to none.
 * @param {Cell} cell
 * @param {string} typed
 */
function mark(cell, typed) {
  const { factor, kind, value } =
    /^\{(?:(?<factor>[2-9])(?<kind>[LW])|(?<value>\d+))\}$/i.exec(typed)?.groups ?? {};
  if (factor) {
    const bonus = (/** @type {string} */ letter) =>
      kind.toUpperCase() === letter ? factor + letter : (cell.bonus.match(`\\d${letter}`) ?? "");
    cell.bonus = `${bonus("L")}${bonus("W")}`;
  } else if (value) {
    cell.value = value;
  } else if (/^[2-9]$/.test(typed)) {
    const next = { [`${typed}L`]: `${typed}W`, [`${typed}W`]: "" };
    cell.bonus = next[cell.bonus] ?? `${typed}L`;
  }
}
