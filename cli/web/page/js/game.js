// Asks the server how a word list and a set of rules treat letters.

import { Spelling } from "../../shared/spelling.js";
import { get } from "./api.js";

/**
 * @typedef {object} Game
 * @property {Spelling} spelling
 * @property {"q" | "qu" | "either"} q what a bare Q spells
 * @property {boolean} hasLetterValues
 */

/** @type {Map<string, Game>} */
const known = new Map();

/**
 * @param {{dict: string, rules: string}} names
 * @param {AbortSignal} [signal]
 * @returns {Promise<Game>}
 */
export async function loadGame({ dict, rules }, signal) {
  const key = `${dict} ${rules}`;
  let game = known.get(key);
  if (!game) {
    const answer = await get("spelling", { dict, rules }, signal);
    const hasLetterValues = answer.has_letter_values;
    game = { spelling: new Spelling(answer), q: answer.q, hasLetterValues };
    known.set(key, game);
  }
  return game;
}

/** Forgets what the server has said, as a list's name or a tag can move to another version. */
export function forgetGames() {
  known.clear();
}
