// The menus of the Play screen, and the rounds that they start.

import { count } from "../../shared/dom.js";
import { post } from "./api.js";
import { parseBoard, rowCount } from "./board.js";
import { find } from "./find.js";
import {
  choose,
  chooseDictionary,
  dictionaryTitle,
  noDefault,
  offerRules,
  offerSizes,
} from "./forms.js";
import { joinRound, unkeptRound } from "./play-referee.js";
import { duration } from "./play-standings.js";
import { forgetStart, nameForStart } from "./play-storage.js";

/** @import { OpenRound, Setting } from "./play-referee.js" */
/** @import { SavedRound } from "./play-storage.js" */

/**
 * The answer of api/options, as far as Play reads it.
 * @typedef {object} Options
 * @property {{dict: string, name?: string, built_in: boolean, head: boolean}[]} dictionaries
 * @property {string | null} default_dict
 * @property {boolean} stores_default_dict
 * @property {string | null} default_rules
 * @property {boolean} read_only
 */

/** @typedef {{seconds: number, size: string, rules: string, dict: string}} Choices */

const familyList = "english-family";

// The server's limit on a round's name.
const maxNameLength = 100;

export class Menus {
  #menus;
  /**
   * What the user or the address has chosen. The other menus follow the database's defaults.
   * @type {Record<string, string>}
   */
  chosen = {};

  /** @param {HTMLElement} root */
  constructor(root) {
    const menu = (/** @type {string} */ name) => find(root, `[name=${name}]`, HTMLSelectElement);
    this.#menus = {
      seconds: menu("seconds"),
      size: menu("size"),
      rules: menu("rules"),
      dict: menu("dict"),
    };
    for (const select of Object.values(this.#menus)) {
      select.addEventListener("change", () => {
        this.chosen[select.name] = select.value;
      });
    }
  }

  /**
   * @param {Record<string, string>} params
   * @param {Options} options
   */
  fill(params, options) {
    for (const name of Object.keys(this.#menus)) {
      if (params[name]) this.chosen[name] = params[name];
    }
    const { seconds, size, rules, dict } = this.#menus;
    offerSizes(size, [3, 4, 5, 6]);
    choose(size, this.chosen.size ?? "4x4");
    offerRules(rules, options);
    choose(rules, this.chosen.rules ?? options.default_rules ?? "boggle");
    const hasOnlyFallback =
      !options.stores_default_dict &&
      options.dictionaries.some((d) => d.built_in && d.dict === options.default_dict);
    chooseDictionary(dict, this.chosen.dict ?? (hasOnlyFallback ? familyList : ""), options);
    const time = this.chosen.seconds ?? "";
    if (/^\d+$/.test(time)) choose(seconds, time, count(Number(time), "second"));
  }

  /** @returns {Choices} */
  read() {
    const { seconds, size, rules, dict } = this.#menus;
    if (!dict.value) dict.focus();
    return { seconds: +seconds.value, size: size.value, rules: rules.value, dict: dict.value };
  }
}

/**
 * Opens a round and joins it. After a failure it is safe to call again.
 * @param {Choices} choices
 * @param {{player: string, isDaily: boolean, options: Options}} how
 * @param {AbortSignal} signal
 * @returns {Promise<SavedRound>}
 */
export async function startRound(choices, { player, isDaily, options }, signal) {
  if (!choices.dict) throw new Error(noDefault);
  if (options.read_only) {
    const { seconds, ...game } = choices;
    const solve = await post("roll", game, signal);
    return unkeptRound(solve, { seconds, title: describe(solve, seconds, options) });
  }
  const names = isDaily
    ? { name: dailyName(choices, options), tag: "daily" }
    : { name: nameForStart({ ...choices, player }) };
  const round = await post("open-rounds", { ...choices, ...names }, signal);
  const saved = await enterRound(round, { player, options }, signal);
  if (!isDaily) forgetStart();
  return saved;
}

/**
 * Joins a round or, on a read-only server, plays its board alone.
 * @param {OpenRound} round
 * @param {{player: string, options?: Options}} how
 * @param {AbortSignal} signal
 * @returns {Promise<SavedRound>}
 */
export async function enterRound(round, { player, options }, signal) {
  const seconds = round.seconds ?? 0;
  const title = describe(round, seconds, options);
  if (!options?.read_only) return joinRound(round, { player, title }, signal);
  const { board, rules, dictionary: dict } = round;
  const solve = await post("solve", { board, rules, dict, record: false }, signal);
  return unkeptRound(solve, { seconds, title });
}

/**
 * Returns a line such as "4 × 4, 3:00, boggle, english".
 * @param {Setting} setting
 * @param {number} seconds
 * @param {Options} [options]
 */
export function describe({ board, rules, dictionary }, seconds, options) {
  const grid = parseBoard(board);
  return [
    `${rowCount(grid)} × ${grid.cols}`,
    seconds ? duration(seconds) : "untimed",
    rules.split(",")[0],
    dictionaryTitle(dictionary, options ?? { dictionaries: [] }),
  ].join(", ");
}

/**
 * Returns the name of today's round for some choices, by the player's own calendar. It has the list
 * and not its version, so that an edit at noon does not give the afternoon another board.
 * @param {Choices} choices
 * @param {Options} options
 */
function dailyName({ seconds, size, rules, dict }, options) {
  const now = new Date();
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  const date = new Date(today).toISOString().slice(0, 10);
  // The menu gives a version, and an address may give the name of its list.
  const version = options.dictionaries.find(
    (d) => d.dict === dict || (d.head && (d.name ?? "unnamed") === dict),
  );
  const list = version?.head && !version.built_in ? `list:${version.name ?? ""}` : dict;
  const name = `${date} ${list} ${rules} ${size} ${seconds}s`;
  return name.length <= maxNameLength ? name : `${date} ${digest(name)}`;
}

/**
 * This is 64-bit FNV-1a. A page on plain HTTP has no crypto.subtle.
 * @param {string} text
 */
function digest(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16);
}
