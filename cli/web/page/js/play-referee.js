// The requests of Play. A referee has one player's words judged in one round, and each of its calls
// is safe to repeat. An open round has one kind, and a round on a read-only server another.

import { Spelling } from "../../shared/spelling.js";
import { get, noAnswer, post } from "./api.js";
import { loadGame } from "./game.js";
import { keyOf, randomText, saveRound } from "./play-storage.js";

/** @import { Attempt, SavedRound } from "./play-storage.js" */

/**
 * The API's answers, as far as Play reads them. docs/open-rounds.md describes them.
 * @typedef {{starts: number[][], uses: number[][], left: Record<string, number>}} Hints
 * @typedef {{player: string, score: number, rank: number, elapsed: number, finished: boolean}} Ranked
 * @typedef {Ranked & {
 *   points: Record<string, number>, cancelled: string[], seconds_left: number | null, hints: Hints
 * }} Own
 * @typedef {{
 *   word: string, found: boolean, path: number[][] | null, reason: string | null, points: number,
 *   score: number, hints: Hints
 * }} Verdict
 * @typedef {{board: string, dictionary: string, rules: string, tile_values: number[][] | null}} Setting
 * @typedef {Setting & {
 *   code: string, id: number, common_count: number, seconds: number | null, closed: boolean,
 *   player_count: number, players: Ranked[], own: Own | null, read_only?: boolean
 * }} OpenRound
 * @typedef {Setting & {words: string[], points: Record<string, number>, score: number}} Solve
 */

/**
 * @typedef {Pick<Own, "score" | "points" | "cancelled" | "hints" | "finished">} Progress
 * @typedef {object} Referee
 * @property {(attempt: Attempt, signal: AbortSignal) => Promise<Verdict>} submit
 * @property {(signal: AbortSignal) => Promise<{own: Progress, round?: OpenRound}>} look
 * @property {(signal: AbortSignal) => Promise<unknown>} finish
 * @property {(signal: AbortSignal) => Promise<{solve: Solve, spelling: Spelling}>} solution
 */

const playersShown = 10;

/**
 * Gives up on work that takes too long. A stalled request would otherwise never end.
 * @template T
 * @param {number} seconds
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @param {AbortSignal} [cancel]
 */
export async function within(seconds, work, cancel) {
  const controller = new AbortController();
  const stalled = new Error(noAnswer);
  const timer = setTimeout(() => controller.abort(stalled), seconds * 1000);
  cancel?.addEventListener("abort", () => controller.abort());
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} code */
function routeOf(code) {
  return `open-rounds/${encodeURIComponent(code)}`;
}

/**
 * @param {{code: string, key?: string}} player
 * @param {AbortSignal} signal
 * @returns {Promise<OpenRound>}
 */
export function readRound({ code, key }, signal) {
  return get(routeOf(code), { key, limit: playersShown }, signal);
}

/**
 * Joins an open round, or finds that this browser has joined it under that name before.
 * @param {OpenRound} round
 * @param {{player: string, title: string}} names
 * @param {AbortSignal} signal
 * @returns {Promise<SavedRound>}
 */
export async function joinRound(round, { player, title }, signal) {
  const { code } = round;
  const key = keyOf(player);
  /** @type {Own} */
  const own = await post(`${routeOf(code)}/players`, { player, key }, signal);
  const seconds = round.seconds ?? 0;
  // The server's clock starts at the first try to join, though its answer may have been lost.
  const secondsLeft = own.elapsed > 0 ? (own.seconds_left ?? 0) : seconds;
  return {
    ...newRound(round, secondsLeft),
    ...{ id: `${code}-${key}`, code, key, player: own.player, title, seconds },
    ...{ toFind: round.common_count, hasEnded: own.finished, isFinished: own.finished },
  };
}

/**
 * Starts a round that the server does not keep.
 * @param {Solve} solve
 * @param {{seconds: number, title: string}} choices
 * @returns {SavedRound}
 */
export function unkeptRound(solve, { seconds, title }) {
  return {
    ...newRound(solve, seconds),
    ...{ id: randomText(), code: "", key: "", player: "", title, seconds },
    ...{ toFind: wordsToFind(solve).length, solve, found: {} },
  };
}

/**
 * @param {Setting} setting
 * @param {number} secondsLeft
 */
function newRound({ board, tile_values: values }, secondsLeft) {
  return { board, values, endsAt: Date.now() + secondsLeft * 1000, shownAt: Date.now(), score: 0 };
}

/**
 * @param {SavedRound} round
 * @returns {Referee}
 */
export function refereeOf(round) {
  return round.solve ? unkeptReferee(round, round.solve) : openReferee(round);
}

/** @param {Attempt} attempt */
function fieldsOf({ text, path }) {
  return path ? { path } : { word: text };
}

/**
 * @param {SavedRound} round
 * @returns {Referee}
 */
function openReferee({ code, key }) {
  const route = routeOf(code);
  return {
    submit: (attempt, signal) => post(`${route}/words`, { key, ...fieldsOf(attempt) }, signal),
    async look(signal) {
      const round = await readRound({ code, key }, signal);
      return { own: /** @type {Own} */ (round.own), round };
    },
    finish: (signal) => post(`${route}/finish`, { key }, signal),
    async solution(signal) {
      const solve = await get(`${route}/solve`, { key }, signal);
      return { solve, spelling: new Spelling(solve.spelling) };
    },
  };
}

/** @param {Solve} solve */
function wordsToFind({ words, points }) {
  return words.filter((word) => points[word] > 0);
}

/**
 * Here too the server judges each word. The browser only remembers those that counted.
 * @param {SavedRound} round
 * @param {Solve} solve
 * @returns {Referee}
 */
function unkeptReferee(round, solve) {
  const { board, rules, dictionary: dict } = solve;
  const points = { ...round.found };

  /** @param {AbortSignal} signal */
  async function progress(signal) {
    const { spelling } = await loadGame({ dict, rules }, signal);
    const words = wordsToFind(solve).filter((word) => !(word in points));
    /** @type {Hints} */
    const hints = { ...(await post("hints", { board, rules, words }, signal)), left: {} };
    for (const word of words) {
      const { length } = spelling.letters(word);
      hints.left[length] = (hints.left[length] ?? 0) + 1;
    }
    const score = Object.values(points).reduce((sum, worth) => sum + worth, 0);
    return { score, points, hints, cancelled: [], finished: false };
  }

  return {
    async submit(attempt, signal) {
      const verdict = await post("check", { board, rules, dict, ...fieldsOf(attempt) }, signal);
      if (verdict.found) {
        points[verdict.word] = Math.max(verdict.points, points[verdict.word] ?? 0);
        saveRound(round, { found: points });
      }
      const { score, hints } = await progress(signal);
      return { ...verdict, score, hints };
    },
    look: async (signal) => ({ own: await progress(signal) }),
    finish: async () => {},
    async solution(signal) {
      return { solve, spelling: (await loadGame({ dict, rules }, signal)).spelling };
    },
  };
}
