// A Session is one player's part in one round. It has no elements, and works whether or not its round
// is on show.
//
// An attempt is stored before it is sent, and forgotten only once the server has answered it.
// Attempts go one at a time, so that verdicts come in order, and the finish goes after the last.

import { refereeOf, within } from "./play-referee.js";
import {
  forgetAttempt,
  forgetRound,
  randomText,
  saveAttempt,
  saveRound,
  waitingAttempts,
} from "./play-storage.js";

/** @import { Hints, OpenRound, Referee, Verdict } from "./play-referee.js" */
/** @import { Attempt, SavedRound } from "./play-storage.js" */

/**
 * What became of an attempt.
 * @typedef {object} Ruling
 * @property {string} word
 * @property {string} [refusal] why it adds nothing
 * @property {number} [points] what it adds
 * @property {number[][] | null} [path]
 */

/** @typedef {Error & {status?: number, code?: string, text?: string}} Failure what api.js throws */

// Each failure in a row takes the next step, in seconds. The first timeout is short since a
// connection that a change of network has broken never answers, and a new one would.
const timeouts = [4, 8, 15];
const pauses = [0.25, 0.5, 1, 2];
const pauseWhenGone = 10;

// With these statuses the server has read an attempt, and will never take it.
const finalRefusals = [400, 409, 413, 422];

export class Session {
  /** @type {SavedRound} */
  saved;
  /**
   * The words that count, in the order of finding.
   * @type {Map<string, {points: number, at: number}>}
   */
  found = new Map();
  /** @type {string[]} */
  cancelled = [];
  /** @type {Hints | undefined} */
  hints;
  /** @type {OpenRound | undefined} */
  round;
  /** Why the last request for a word or the finish failed, or "". */
  trouble = "";
  /** The server has no such round. It may be serving another database, so the words are kept. */
  isGone = false;

  #referee;
  #listener;
  #isDelivering = false;
  #isForgotten = false;
  #answers = 0;

  /**
   * @param {SavedRound} saved
   * @param {(session: Session, ruling?: Ruling) => void} listener is told of every change
   */
  constructor(saved, listener) {
    this.saved = saved;
    this.#referee = refereeOf(saved);
    this.#listener = listener;
  }

  get waiting() {
    return waitingAttempts(this.saved);
  }

  /** The number of words left to find, once the server has said. */
  get left() {
    return this.hints && Object.values(this.hints.left).reduce((sum, words) => sum + words, 0);
  }

  /** @param {Partial<SavedRound>} change */
  save(change) {
    this.saved = saveRound(this.saved, change);
  }

  /** @param {Pick<Attempt, "text" | "path">} entry */
  enter(entry) {
    const at = Math.max(Date.now(), (this.waiting.at(-1)?.at ?? 0) + 1);
    saveAttempt(this.saved, { ...entry, id: randomText(), at });
    this.#listener(this);
    this.deliver();
  }

  end() {
    this.save({ hasEnded: true });
    this.#listener(this);
    this.deliver();
  }

  forget() {
    this.#isForgotten = true;
    forgetRound(this.saved);
  }

  /** Sends all that waits, and goes on trying until the server has it. */
  async deliver() {
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    for (let failures = 0; !this.#isForgotten; ) {
      const [attempt] = this.waiting;
      if (!attempt && (!this.saved.hasEnded || this.saved.isFinished)) break;
      let ruling;
      try {
        ruling = await within(step(timeouts, failures), (signal) =>
          attempt ? this.#submit(attempt, signal) : this.#finish(signal),
        );
        failures = 0;
        this.trouble = "";
        this.isGone = false;
      } catch (error) {
        failures++;
        this.trouble = /** @type {Failure} */ (error).message;
        this.isGone = this.#meansGone(error);
      }
      this.#listener(this, ruling);
      if (failures > 0) await pause(this.isGone ? pauseWhenGone : step(pauses, failures - 1));
    }
    this.#isDelivering = false;
  }

  /**
   * @param {Attempt} attempt
   * @param {AbortSignal} signal
   * @returns {Promise<Ruling>}
   */
  async #submit(attempt, signal) {
    let ruling;
    try {
      ruling = this.#take(await this.#referee.submit(attempt, signal), attempt);
    } catch (error) {
      const { status, code, text } = /** @type {Failure} */ (error);
      if (!finalRefusals.includes(status ?? 0)) throw error;
      if (code === "round_over") {
        this.save({ hasEnded: true, late: [...new Set(this.saved.late).add(attempt.text)] });
      }
      ruling = { word: attempt.text, refusal: text };
    }
    forgetAttempt(this.saved, attempt);
    return ruling;
  }

  /**
   * @param {Verdict} verdict
   * @param {Attempt} attempt
   * @returns {Ruling}
   */
  #take({ word, found, reason, points, path, score, hints }, attempt) {
    this.#answers++;
    this.hints = hints;
    this.save({ score });
    if (!found) return { word, refusal: reason ?? "" };
    // The server calls an attempt a repeat after a lost answer too, which to the player it is not.
    const earlier = this.found.get(word) ?? { points: 0, at: attempt.at };
    const at = Math.min(earlier.at, attempt.at);
    this.found.set(word, { points: Math.max(points, earlier.points), at });
    if (this.left === 0) this.save({ hasEnded: true });
    if (at === attempt.at) return { word, points, path };
    return points > earlier.points
      ? { word, points: points - earlier.points, path }
      : { word, refusal: "you have already found it" };
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<undefined>}
   */
  async #finish(signal) {
    await this.#referee.finish(signal);
    this.save({ isFinished: true });
  }

  /**
   * Reads the standings, and what this player has done in any tab.
   * @param {AbortSignal} signal
   */
  async refresh(signal) {
    const answers = this.#answers;
    try {
      const { own, round } = await this.#referee.look(signal);
      this.isGone = false;
      this.round = round;
      // A verdict that came meanwhile may be the newer of the two.
      if (answers === this.#answers) {
        this.hints = own.hints;
        this.save({ score: own.score });
      }
      for (const [word, points] of Object.entries(own.points)) {
        this.found.set(word, { points, at: this.found.get(word)?.at ?? Date.now() });
      }
      this.cancelled = own.cancelled;
      if (own.finished || round?.closed) this.save({ hasEnded: true });
      this.deliver();
    } catch (error) {
      this.isGone ||= this.#meansGone(error);
      throw error;
    } finally {
      this.#listener(this);
    }
  }

  /**
   * Returns the board's words, which the server gives once the round is finished.
   * @param {AbortSignal} signal
   */
  async solution(signal) {
    await this.refresh(signal);
    return this.#referee.solution(signal);
  }

  /**
   * To a guest, the server refuses an unknown code as it does a missing token.
   * @param {unknown} error
   */
  #meansGone(error) {
    const { status, code } = /** @type {Failure} */ (error);
    if (!this.saved.code) return status === 404;
    return status === 401 || code === "no_round" || code === "no_player";
  }
}

/**
 * @param {number[]} steps
 * @param {number} index
 */
function step(steps, index) {
  return steps[Math.min(index, steps.length - 1)];
}

/** @param {number} seconds */
export function pause(seconds) {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}
