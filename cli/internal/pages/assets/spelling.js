// A word list's spelling, as the server describes it. The page has no rule of its own for capitals,
// accents or digraphs: JavaScript's would make a Turkish i into I, and leave a German ä as Ä.

import { lettersOf } from "./dom.js";

/**
 * What pages.Spelling is in JSON.
 * @typedef {object} SpellingTable
 * @property {Record<string, string>} characters what each character that changes becomes
 * @property {string[]} digraphs the groups of letters that count as one
 */

export class Spelling {
  /** @type {Record<string, string>} */
  #characters;
  /** @type {string[]} */
  digraphs;

  /** @param {SpellingTable} table The default changes nothing. */
  constructor({ characters, digraphs } = { characters: {}, digraphs: [] }) {
    this.#characters = characters;
    this.digraphs = digraphs.toSorted((a, b) => b.length - a.length);
  }

  /**
   * Returns typed text in the list's letters.
   * @param {string} text
   */
  spell(text) {
    const spelled = Array.from(text.normalize(), (typed) => this.#characters[typed] ?? typed);
    return spelled.join("").normalize();
  }

  /**
   * Splits a spelled word into the letters that the game counts, by the longest match.
   * @param {string} word
   * @returns {string[]}
   */
  letters(word) {
    /** @type {string[]} */
    const plain = lettersOf(word);
    const letters = [];
    for (let i = 0; i < plain.length; ) {
      const startsHere = (/** @type {string} */ digraph) =>
        plain.slice(i, i + lettersOf(digraph).length).join("") === digraph;
      const letter = this.digraphs.find(startsHere) ?? plain[i];
      letters.push(letter);
      i += lettersOf(letter).length;
    }
    return letters;
  }
}

const rightToLeftLetter = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/**
 * Returns the dir attribute for a run of words like this one.
 * @param {string} word
 */
export function directionOf(word) {
  return rightToLeftLetter.test(word) ? "rtl" : "ltr";
}
