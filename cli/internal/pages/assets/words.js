// A WordList shows a board's words, best first, under a search field. An entry is an object with
// word and points, and whatever else its owner needs. If it has found, it is shown ticked.

import { Choice } from "./choice.js";
import { count, html, number } from "./dom.js";
import { directionOf, Spelling } from "./spelling.js";

// More options than this make typing in the search field slow. The search still covers them all.
const maxShown = 2500;

// The judge is asked once typing has paused for so many milliseconds.
const typingPause = 200;

export class WordList {
  #search = html("input", {
    type: "search",
    dir: "auto",
    placeholder: "Find a word",
    "aria-label": "Search the words",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  #status = html("p", { class: "note", role: "status" });
  #list = html("div", { class: "list", role: "listbox", "aria-label": "Words" });
  #choice;
  #onChoose;
  #entries = [];
  #shown = [];
  #spelling = new Spelling();
  #listName;
  #judge;
  #judging = new AbortController();

  // onChoose is given the chosen entry, or undefined when there is none, and whether the user chose.
  constructor(container, onChoose) {
    this.#onChoose = (entry, byUser) => {
      onChoose(entry, byUser);
      // The board that shows the word's path is part of the same explorer.
      if (byUser) container.closest(".explorer").scrollIntoView({ block: "nearest" });
    };
    this.#choice = new Choice(this.#list, "option", (option) => {
      this.#onChoose(
        this.#shown.find(({ word }) => word === option.dataset.word),
        true,
      );
    });
    container.replaceChildren(
      html("div", { class: "search" }, this.#search, this.#status),
      this.#list,
    );

    this.#search.addEventListener("input", () => this.#update(undefined, true));
    this.#search.addEventListener("keydown", (event) => {
      const option = this.#list.querySelector("[tabindex='0']");
      if (option && (event.key === "ArrowDown" || event.key === "Enter")) {
        event.preventDefault();
        this.#choice.moveTo(option);
      }
    });
    // A letter typed in the list starts a search, and lands in the field once that has the focus.
    this.#list.addEventListener("keydown", (event) => {
      if (/^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
        this.#search.value = "";
        this.#search.focus();
      }
    });
  }

  // show replaces the entries, and chooses the word named by chosen or else the best. Typed text
  // goes through the list's spelling. If it is not among the entries, judge(text, signal) gives
  // {word, reason}: the word as it is spelled, and why it does not count in the list so named. A
  // judge that knows no reason gives a remark, which follows the word.
  show(entries, { chosen, spelling = new Spelling(), list, judge }) {
    const measured = entries.map((entry) => ({
      ...entry,
      length: spelling.letters(entry.word).length,
    }));
    this.#entries = measured.sort(bestFirst);
    this.#spelling = spelling;
    this.#listName = list;
    this.#judge = judge;
    this.#list.dir = directionOf(entries[0]?.word ?? "");
    this.#search.value = "";
    this.#update(chosen && spelling.spell(chosen), false);
  }

  clear() {
    this.#judging.abort();
    this.#judge = undefined;
    this.#list.replaceChildren();
    this.#status.replaceChildren();
  }

  #update(chosen, byUser, query = this.#spelling.spell(this.#search.value.trim())) {
    if (!this.#judge) return;
    this.#judging.abort();
    this.#judging = new AbortController();
    const matches = this.#entries.filter(({ word }) => word.includes(query));
    const named = matches.find(({ word }) => word === (query || chosen));
    // A search chooses only the word that was typed, never one that is merely like it.
    const entry = query ? named : (named ?? matches[0]);
    this.#shown = matches.slice(0, maxShown);
    if (entry && !this.#shown.includes(entry)) this.#shown.push(entry);

    this.#list.replaceChildren(...groupsOf(this.#shown));
    this.#describe(query, named, matches.length);
    const option = this.#choice.items[this.#shown.indexOf(entry)];
    this.#choice.mark(option);
    const height = this.#list.clientHeight;
    const isBelowTheEdge = option && option.offsetTop + 2 * option.offsetHeight > height;
    this.#list.scrollTop = isBelowTheEdge ? option.offsetTop - height / 2 : 0;
    this.#onChoose(entry, byUser);
  }

  #describe(query, named, matches) {
    const say = (...parts) => this.#status.replaceChildren(...parts);
    const cut = matches > maxShown ? ` The best ${number(maxShown)} are shown.` : "";
    const others = matches - (named ? 1 : 0);
    const partOf = others > 0 ? ` It is part of ${count(others, "other word")}.${cut}` : "";
    if (query && named) {
      say(html("bdi", {}, query), `: ${count(named.points, "point")}.${partOf}`);
    } else if (query) {
      say();
      this.#explain().then(
        (parts) => parts && say(...parts, partOf),
        (error) => error.name === "AbortError" || say(error.message),
      );
    } else if (this.#entries.length === 0) {
      say("No word of the dictionary is on this board.");
    } else {
      say(`Choose a word to see its path.${cut}`);
    }
  }

  // explain returns the judge's verdict on the search, or nothing if it finds the word after all.
  async #explain() {
    const { signal } = this.#judging;
    await new Promise((resolve) => setTimeout(resolve, typingPause));
    signal.throwIfAborted();
    const { word, reason, remark } = await this.#judge(this.#search.value.trim(), signal);
    if (this.#entries.some((entry) => entry.word === word)) {
      this.#update(undefined, true, word);
      return undefined;
    }
    const name = html("bdi", {}, word);
    if (!reason) return [name, ...(remark ?? [" is not among the words listed."])];
    return [name, " does not count in ", html("bdi", {}, this.#listName), `: ${reason}.`];
  }
}

function bestFirst(a, b) {
  return b.points - a.points || b.length - a.length || (a.word < b.word ? -1 : 1);
}

// groupsOf puts words of one length under a heading that gives their points. Where letter values
// make their points differ, there is one group and each word shows its own.
function groupsOf(entries) {
  const byLength = new Map();
  for (const entry of entries) {
    const { length } = entry;
    if (!byLength.has(length)) byLength.set(length, []);
    byLength.get(length).push(entry);
  }
  const samePoints = (group) => group[0].points === group.at(-1).points;
  if (![...byLength.values()].every(samePoints)) {
    const options = entries.map((entry) =>
      optionFor(entry, html("small", {}, number(entry.points))),
    );
    return [html("div", { role: "group", "aria-label": "Words with their points" }, ...options)];
  }
  return [...byLength].map(([length, group]) => {
    const title = count(length, "letter");
    const worth = count(group[0].points, "point") + (group.length > 1 ? " each" : "");
    return html(
      "div",
      { role: "group", "aria-label": `${title}, ${worth}` },
      html("p", { "aria-hidden": "true", dir: "ltr" }, html("b", {}, title), worth),
      ...group.map((entry) => optionFor(entry)),
    );
  });
}

function optionFor({ word, found }, ...more) {
  const attributes = { role: "option", "data-word": word, class: found ? "found" : undefined };
  return html("span", attributes, html("bdi", {}, word), ...more);
}
