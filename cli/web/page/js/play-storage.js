// What Play keeps in the browser, so that it outlives the tab: the player's name and key, the rounds,
// and the words that the server has yet to answer.
//
// Each round and each word is an item of its own. Tabs share the storage with no lock, so if the
// words were one list, one tab could write it back without a word that another had just added.

/** @import { Solve } from "./play-referee.js" */

/**
 * One player's part in a round.
 * @typedef {object} SavedRound
 * @property {string} id
 * @property {string} code the open round's, or "" for a round that the server does not keep
 * @property {string} key
 * @property {string} player
 * @property {string} board
 * @property {number[][] | null} values the tiles' values, by row
 * @property {number} toFind the number of words to find
 * @property {number} seconds 0 if it is untimed
 * @property {number} endsAt in milliseconds, as are all times here
 * @property {number} shownAt
 * @property {string} title
 * @property {number} score
 * @property {boolean} [isSetAside] the player has left it for later
 * @property {boolean} [hasEnded] the player may enter no more words
 * @property {boolean} [isFinished] the server knows that it has ended
 * @property {string[]} [late] words that reached the server once the round was over
 * @property {Solve} [solve] only if it has no code
 * @property {Record<string, number>} [found] the points of each word, only if it has no code
 */

/**
 * What a player typed or dragged.
 * @typedef {object} Attempt
 * @property {string} id
 * @property {number} at
 * @property {string} text what was typed, or the tiles of the path
 * @property {number[][]} [path] as the API takes it
 */

// Several handlers may be mounted on one origin.
const prefix = `boggledb play ${location.pathname} `;

const finishedRoundsKept = 5;

/**
 * The items that the browser refused, as it does if storage is full or turned off.
 * @type {Map<string, string>}
 */
const inMemory = new Map();

/** Reports whether something would be lost with the tab. */
export function isOnlyInMemory() {
  return inMemory.size > 0;
}

/**
 * Returns undefined if the browser refuses.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @template T
 * @param {string} name
 * @returns {T | undefined}
 */
function read(name) {
  const text = inMemory.get(name) ?? withStorage((storage) => storage.getItem(prefix + name));
  return text ? JSON.parse(text) : undefined;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function write(name, value) {
  const text = JSON.stringify(value);
  inMemory.set(name, text);
  withStorage((storage) => {
    storage.setItem(prefix + name, text);
    inMemory.delete(name);
  });
}

/** @param {string} name */
function remove(name) {
  inMemory.delete(name);
  withStorage((storage) => storage.removeItem(prefix + name));
}

/**
 * Returns the items whose names start with some text.
 * @template T
 * @param {string} start
 * @returns {T[]}
 */
function readAll(start) {
  const stored = (withStorage(Object.keys) ?? [])
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length));
  return [...new Set([...stored, ...inMemory.keys()])]
    .filter((name) => name.startsWith(start))
    .flatMap((name) => read(name) ?? []);
}

/** Returns 128 random bits. A page on plain HTTP has no crypto.randomUUID. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {string} */
export function savedName() {
  return read("name") ?? "";
}

/** @param {string} name */
export function saveName(name) {
  write("name", name);
}

/**
 * Returns this browser's key for a player. It is the same in every round, so joining again is always
 * a repeat, and never finds the name taken by oneself.
 * @param {string} player
 */
export function keyOf(player) {
  /** @type {string} */
  const key = read(`key ${player}`) ?? randomText();
  write(`key ${player}`, key);
  return key;
}

/**
 * Returns the name for a new round. Until forgetStart, the same choices get the same name, so that
 * trying again after a lost answer opens no second round.
 * @param {object} choices
 */
export function nameForStart(choices) {
  /** @type {{choices: string, name: string} | undefined} */
  let start = read("start");
  if (start?.choices !== JSON.stringify(choices)) {
    start = { choices: JSON.stringify(choices), name: randomText() };
    write("start", start);
  }
  return start.name;
}

export function forgetStart() {
  remove("start");
}

/** Returns the rounds, the one that was last on show first. */
export function savedRounds() {
  /** @type {SavedRound[]} */
  const rounds = readAll("round ");
  return rounds.sort((a, b) => b.shownAt - a.shownAt);
}

/**
 * Stores a change to a round, and returns the round with any changes that other tabs have made.
 * @param {SavedRound} round
 * @param {Partial<SavedRound>} change
 * @returns {SavedRound}
 */
export function saveRound(round, change) {
  const changed = { ...round, ...read(`round ${round.id}`), ...change };
  write(`round ${round.id}`, changed);
  return changed;
}

/** @param {SavedRound} round */
export function forgetRound(round) {
  for (const attempt of waitingAttempts(round)) forgetAttempt(round, attempt);
  remove(`round ${round.id}`);
}

/** Forgets all but the latest of the rounds that have nothing more to send. */
export function forgetOldRounds() {
  const done = savedRounds().filter((r) => r.isFinished && waitingAttempts(r).length === 0);
  done.forEach((round, i) => {
    if (i >= finishedRoundsKept || !round.code) forgetRound(round);
  });
}

/**
 * Returns a round's unanswered attempts, the oldest first.
 * @param {SavedRound} round
 */
export function waitingAttempts(round) {
  /** @type {Attempt[]} */
  const attempts = readAll(`word ${round.id} `);
  return attempts.sort((a, b) => a.at - b.at);
}

/**
 * @param {SavedRound} round
 * @param {Attempt} attempt
 */
export function saveAttempt(round, attempt) {
  write(`word ${round.id} ${attempt.id}`, attempt);
}

/**
 * @param {SavedRound} round
 * @param {Attempt} attempt
 */
export function forgetAttempt(round, attempt) {
  remove(`word ${round.id} ${attempt.id}`);
}
