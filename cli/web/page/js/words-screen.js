// The Words screen. It looks a word up, searches a list, and shows a list's log and what differs
// between two versions. It only reads.

import { count, html, link, note, number } from "../../shared/dom.js";
import { directionOf } from "../../shared/spelling.js";
import { addressOf, goTo } from "./address.js";
import { Answer } from "./answer.js";
import { definitionOf } from "./definition.js";
import {
  choose,
  chooseDictionary,
  dictionaryTitle,
  noDefault,
  offerDictionaries,
} from "./forms.js";
import { localTime } from "./history.js";

/** @import { View } from "./answer.js" */

/** @typedef {Record<string, string | undefined>} Params */
/** @typedef {{total: number, next: string | null}} Page */
/** @typedef {{default_dict: string | null}} Options */

/**
 * Who made a version, when and why.
 * @typedef {object} Authorship
 * @property {string} dictionary
 * @property {string | null} created_at null for a built-in list
 * @property {string | null} author
 * @property {string | null} note
 */

/** @typedef {{added: number, removed: number, corrected: number}} Counts */
/** @typedef {"added" | "removed" | "corrected"} Change */

// A row about a board lists so many of the words that it would gain, and as many that it would lose.
const maxWordsInRow = 20;

export class WordsScreen {
  /** @type {Element} */
  #root;
  /** @type {Record<string, Answer>} */
  #answers = {};
  /** @type {Params} */
  #params = {};

  /** @param {Element} root */
  constructor(root) {
    this.#root = root;
    for (const name of ["lookup", "matches", "log", "diff", "impact"]) {
      const part = /** @type {Element} */ (root.querySelector(`.${name}`));
      const form = part.closest(".card")?.querySelector("form") ?? undefined;
      this.#answers[name] = new Answer(part, form);
    }
    for (const form of root.querySelectorAll("form")) {
      const ask = () => {
        const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]);
        // The same question is asked again, as the lists may have changed.
        for (const [name, answer] of Object.entries(this.#answers)) {
          if (form.parentElement?.matches(`.${name}, :has(.${name})`)) answer.clear();
        }
        goTo("words", { ...this.#params, ...Object.fromEntries(fields) });
      };
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        ask();
      });
      if (form.matches(".setup")) form.addEventListener("change", ask);
    }
  }

  /**
   * @param {Params} params
   * @param {Options} options
   * @param {string} [cameFrom]
   */
  async enter(params, options, cameFrom) {
    const { lookup, matches, log, diff, impact } = this.#answers;
    const earlier = this.#params;
    if (cameFrom !== "words") {
      for (const answer of Object.values(this.#answers)) answer.clear();
    }
    this.#fillForms(params, options);
    this.#params = params;
    const { word, pattern, anagram, from, to } = params;
    const dict = params.dict ?? options.default_dict ?? undefined;
    const address = (/** @type {Params} */ more) => addressOf("words", { ...params, ...more });

    if (word && word !== earlier.word) this.#reveal(".lookup");
    if (dict && word) lookup.show(lookupView(word, dict, options));
    else lookup.clear(dict ? "" : note(noDefault));
    if (dict && (pattern || anagram))
      matches.show(matchesView({ pattern, anagram }, dict, address));
    else matches.clear(dict ? "" : note(noDefault));
    if (dict) log.show(logView(dict, address));
    else log.clear(note(noDefault));
    if (from && to) {
      impact.show(impactView(from, to));
      await diff.show(diffView(from, to));
      if (from !== earlier.from || to !== earlier.to) this.#reveal(".versions");
    } else {
      diff.clear();
      impact.clear();
    }
  }

  /**
   * @param {Params} params
   * @param {Options} options
   */
  #fillForms(params, options) {
    for (const field of this.#root.querySelectorAll("input")) {
      // What is being typed in one form outlives a question that is asked in another.
      if (params[field.name] !== this.#params[field.name]) field.value = params[field.name] ?? "";
    }
    for (const menu of this.#root.querySelectorAll("select")) {
      if (menu.name === "dict") {
        chooseDictionary(menu, params.dict, options);
      } else {
        offerDictionaries(menu, options);
        if (params[menu.name] !== this.#params[menu.name]) choose(menu, params[menu.name] ?? "");
      }
    }
  }

  /** @param {string} selector */
  #reveal(selector) {
    this.#root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {string} typed
 * @param {string} dict
 * @param {Options} options
 * @returns {View<Page & {
 *   word: string, found: boolean, definition: string | null,
 *   changes: (Authorship & {change: Change})[], versions: {original: string | null}[],
 * }>}
 */
function lookupView(typed, dict, options) {
  return {
    // A browser takes . or .. in a path for a folder. The server drops the space that prevents that.
    route: `words/${encodeURIComponent(typed.replace(/^\.+$/, "$& "))}`,
    params: { dict },
    limit: 0,
    heading: (lookup) => [
      html(
        "p",
        {},
        html("b", {}, text(lookup.word)),
        lookup.found ? " is in " : " is not in ",
        text(dictionaryTitle(dict, options)),
        ".",
      ),
      html("div", {}, definitionOf(lookup)),
    ],
    rows: ({ changes }) =>
      changes
        .toReversed()
        .map((row) =>
          html("li", {}, changeName(row.change), ` in ${row.dictionary}`, ...authorship(row)),
        ),
  };
}

/**
 * @param {Params} params
 * @param {string} dict
 * @param {(more: Params) => string} address
 * @returns {View<Page & {words: {word: string, definition: string | null}[]}>}
 */
function matchesView(params, dict, address) {
  return {
    route: `dictionaries/${encodeURIComponent(dict)}/words`,
    params,
    heading: ({ total }) => [html("p", {}, total > 0 ? count(total, "word") : "No word matches.")],
    rows: ({ words }) =>
      words.map(({ word, definition }) =>
        html(
          "li",
          { dir: directionOf(word) },
          html("a", { class: "term", href: address({ word }) }, text(word)),
          definition ? note(text(definition)) : "",
        ),
      ),
  };
}

/**
 * @param {string} dict
 * @param {(more: Params) => string} address
 * @returns {View<Page & {changes: (Authorship & Counts & {
 *   kind: string, word_count: number, parents: string[], tags: string[], head: boolean,
 * })[]}>}
 */
function logView(dict, address) {
  return {
    route: `dictionaries/${encodeURIComponent(dict)}/log`,
    params: {},
    limit: 5,
    heading: () => [],
    rows: ({ changes }) =>
      changes.map((row) => {
        const [parent] = row.parents;
        const compare = address({ from: parent, to: row.dictionary });
        return html(
          "li",
          {},
          html("b", {}, row.dictionary),
          ` ${row.kind}${row.head ? ", the head" : ""} · ${count(row.word_count, "word")} `,
          ...row.tags.map((tag) => html("bdi", { class: "tag" }, tag)),
          parent ? html("p", {}, link(compare, countsOf(row))) : "",
          ...authorship(row),
        );
      }),
  };
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {View<Page & Counts & {changes: {
 *   word: string, change: Change, old_definition: string | null, new_definition: string | null,
 *   old_frequency: number | null, new_frequency: number | null,
 * }[]}>}
 */
function diffView(from, to) {
  return {
    route: "diff",
    params: { from, to },
    heading: (counts) => [html("h3", {}, "Words"), html("p", {}, `${countsOf(counts)}.`)],
    rows: ({ changes }) =>
      changes.map((row) =>
        html(
          "li",
          {},
          html("bdi", { class: "term" }, row.word),
          " ",
          changeName(row.change),
          detail("Definition", row.old_definition, row.new_definition),
          detail("Frequency", row.old_frequency, row.new_frequency),
        ),
      ),
  };
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {View<Page & {
 *   checked: number, rose: number, fell: number,
 *   solves: {
 *     id: number, board: string, old_score: number, new_score: number,
 *     gained: string[], lost: string[],
 *   }[],
 * }>}
 */
function impactView(from, to) {
  return {
    route: "impact",
    params: { from, to },
    limit: 20,
    heading: ({ checked, total, rose, fell }) => [
      html("h3", {}, "Stored boards"),
      html(
        "p",
        {},
        `${number(total)} of ${count(checked, "solve")} with `,
        text(from),
        ` would change: ${number(rose)} up, ${number(fell)} down.`,
      ),
    ],
    rows: ({ solves }) =>
      solves.map(({ id, old_score: before, new_score: after, gained, lost }) =>
        html(
          "li",
          {},
          link(addressOf("recorded", { id }), `Solve ${id}`),
          ` from ${number(before)} to ${count(after, "point")}`,
          someWords("Gains", gained),
          someWords("Loses", lost),
        ),
      ),
  };
}

/**
 * Returns a user's text, kept from changing the direction of the text around it.
 * @param {string} content
 */
function text(content) {
  return html("bdi", {}, content);
}

/** @param {Change} change */
function changeName(change) {
  return html("span", { class: change }, change);
}

/** @param {Counts} counts */
function countsOf({ added, removed, corrected }) {
  return `${number(added)} added, ${number(removed)} removed, ${number(corrected)} corrected`;
}

/** @param {Authorship} version */
function authorship({ created_at: time, author, note: why }) {
  return [
    note(time ? localTime(time) : "Built in", ...(author ? [" by ", text(author)] : [])),
    why ? html("p", {}, text(why)) : "",
  ];
}

/**
 * @param {string} name
 * @param {string | number | null} before
 * @param {string | number | null} after
 */
function detail(name, before, after) {
  if (before === after) return "";
  const removed = before === null ? "" : html("del", {}, text(`${before}`));
  const added = after === null ? "" : html("ins", {}, text(`${after}`));
  return note(`${name}: `, removed, " ", added);
}

/**
 * @param {string} verb
 * @param {string[]} words
 */
function someWords(verb, words) {
  if (words.length === 0) return "";
  const rest = words.length - maxWordsInRow;
  const listed = text(words.slice(0, maxWordsInRow).join(", "));
  return note(`${verb} `, listed, rest > 0 ? ` and ${number(rest)} more` : "");
}
