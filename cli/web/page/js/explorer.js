// An Explorer shows a solved board's words, with the path and the definition of the chosen one.

import { html, note, number } from "../../shared/dom.js";
import { showWord } from "../../shared/path.js";
import { WordList } from "../../shared/words.js";
import { get, post } from "./api.js";
import { cellNumbers, drawBoard, parseBoard } from "./board.js";
import { definitionOf } from "./definition.js";
import { dictionaryTitle } from "./forms.js";
import { loadGame } from "./game.js";

export class Explorer {
  #root;
  #list;
  #solve;
  #spelling;
  #isGuest;
  #lookup = new AbortController();

  // root is the element .explorer. onChoose is told of each word that the user chooses.
  constructor(root, onChoose = () => {}) {
    this.#root = root;
    this.#list = new WordList(root.querySelector(".words"), (entry, byUser) => {
      this.#showWord(entry);
      if (byUser) onChoose(entry?.word);
    });
  }

  // draw draws the board of a solve from the API. A screen with an editor has no need of it.
  draw(solve) {
    const stage = this.#root.querySelector(".stage");
    if (!solve.paths) {
      stage.replaceChildren(html("p", { class: "empty" }, "This board is too large to draw here."));
      return;
    }
    const board = parseBoard(solve.board);
    this.#root.classList.toggle("large", board.cols > 10);
    stage.replaceChildren(drawBoard(board, { values: solve.tile_values }));
  }

  // show lists a solve's words, ticks those in the set found, and puts figures above them. The
  // options, from api/options, give the name of its list. A round's guest may not ask the server
  // about a list, so has only the spelling that is given, and no definitions or reasons.
  async show(solve, { chosen, found, figures, options, spelling, isGuest } = {}) {
    this.#solve = solve;
    this.#isGuest = isGuest;
    this.#list.clear();
    figures ??= figuresOf(solve);
    this.#root.querySelector(".figures").replaceChildren(...definitionList(figures));
    // The words are worth showing without the spelling: a search then falls to the server.
    const names = { dict: solve.dictionary, rules: solve.rules };
    const game = spelling ? { spelling } : await loadGame(names).catch(() => {});
    if (this.#solve !== solve) return;
    this.#spelling = game?.spelling;
    const cols = this.#root.querySelector("[role=row]")?.childElementCount;
    const entries = solve.words.map((word) => ({
      word,
      points: solve.points[word],
      path: cellNumbers(solve.paths?.[word] ?? [], cols),
      found: found?.has(word),
    }));
    const list = dictionaryTitle(solve.dictionary, options ?? { dictionaries: [] });
    const judge = (typed, signal) => this.#judge(typed, signal);
    this.#list.show(entries, { chosen, spelling: this.#spelling, list, judge });
  }

  // judge asks why a word is not on the list, and defines it if the dictionary can.
  async #judge(typed, signal) {
    if (this.#isGuest) return { word: this.#spelling.spell(typed) };
    const { board, rules, dictionary } = this.#solve;
    const verdict = await post("check", { board, rules, dict: dictionary, word: typed }, signal);
    if (!verdict.found && /^[\p{L}\p{M}]+$/u.test(verdict.word)) this.#define(verdict.word, true);
    return verdict;
  }

  // clear removes the chosen word's path and definition.
  clear() {
    this.#solve = undefined;
    this.#list.clear();
    this.#showWord(undefined);
  }

  #showWord(entry) {
    const figure = this.#root.querySelector("figure");
    if (figure.querySelector(".drawing")) showWord(figure, entry, this.#spelling);
    else figure.querySelector("figcaption").replaceChildren();
    this.#define(entry?.word);
  }

  // A refused word is not in the caption, and may be no word at all, so it gets a name and no link.
  async #define(word, isRefused) {
    const place = this.#root.querySelector(".definition");
    place.replaceChildren();
    this.#lookup.abort();
    if (!word) return;
    if (this.#isGuest) {
      place.append(definitionOf({ word }));
      return;
    }
    this.#lookup = new AbortController();
    const { signal } = this.#lookup;
    try {
      const dict = this.#solve.dictionary;
      const lookup = await get(`words/${encodeURIComponent(word)}`, { dict }, signal);
      const name = isRefused ? [html("bdi", {}, word), ": "] : [];
      if (lookup.definition || !isRefused) place.replaceChildren(...name, definitionOf(lookup));
    } catch (error) {
      if (!signal.aborted) place.replaceChildren(note(error.message));
    }
  }
}

function figuresOf(solve) {
  return {
    Score: number(solve.score),
    Words: number(solve.word_count),
    "Longest word": solve.longest_word ?? "none",
  };
}

// definitionList returns the children of a <dl>, and leaves out any name that has no value.
export function definitionList(valuesByName) {
  return Object.entries(valuesByName)
    .filter(([, value]) => value)
    .map(([name, value]) =>
      html("div", {}, html("dt", {}, name), " ", html("dd", {}, html("bdi", {}, value))),
    );
}
