// The History screen: a page of solves, beside the distribution and the leaderboard of all that
// the filters choose.

import { count, html, link, number } from "../../shared/dom.js";
import { addressOf, goTo } from "./address.js";
import { get } from "./api.js";
import { drawBoard, parseBoard } from "./board.js";
import { distribution } from "./distribution.js";
import { fieldsOf, filterOf, paramsOf, wholeLists } from "./filters.js";
import { choose, dictionaryTitle, offerDictionaries, offerRules } from "./forms.js";
import { leaderboard } from "./leaderboard.js";
import { Status } from "./status.js";

const pageSize = 20;

// The text of a board that is too large for a thumbnail is longer than this.
const maxThumbnailText = 200;

export class HistoryScreen {
  #root;
  #form;
  #statuses = {};
  #params = {};
  #options;
  #usedRules = new Set(); // those that the charts have met, which may have overrides
  #summarised; // the filter and the number of solves that the summaries are of
  #turns = {}; // the parameters of the pages before and after the one on show
  #place; // where the user was on opening a solve
  // The API pages only forwards, so the way back is remembered: the cursor before each cursor.
  #earlier = new Map();

  constructor(root) {
    this.#root = root;
    this.#form = root.querySelector("form");
    for (const part of ["listing", "distribution", "leaderboard"]) {
      this.#statuses[part] = new Status(root.querySelector(`.${part} .status`), this.#form);
    }
    // The address changes, so that the browser's Back button undoes a filter or a page turn.
    const applyFilters = () =>
      goTo("history", paramsOf(Object.fromEntries(new FormData(this.#form))));
    this.#form.addEventListener("change", ({ target }) => {
      const { age, since } = this.#form.elements;
      if (target === age) since.value = "";
      if (target === since) age.value = "";
      applyFilters();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      applyFilters();
    });
    for (const turn of ["previous", "next"]) {
      root.querySelector(`.${turn}`).addEventListener("click", () => {
        location.hash = addressOf("history", this.#turns[turn]);
        root.querySelector(".listing").scrollIntoView();
      });
    }
    root.querySelector(".solves").addEventListener("click", (event) => {
      // Next scrolls to the top, so the second of two quick presses lands on a row.
      if (event.detail > 1) event.preventDefault();
      else this.#place = { address: location.hash, top: scrollY, link: event.target.closest("a") };
    });
  }

  enter(params, options, from) {
    if (from === "recorded" && this.#place?.address === location.hash) {
      // The rows are not read again, as new solves would push the user's place down the list.
      this.#place.link?.focus({ preventScroll: true });
      scrollTo(0, this.#place.top);
      return;
    }
    this.#place = undefined;
    const isTurning = from === "history" && params.after !== this.#params.after;
    if (!isTurning) this.#summarised = undefined;
    this.#options = options;
    this.#fillForm(params, options);
    this.#params = params;
    for (const radio of this.#root.querySelectorAll(".parts input")) {
      if (radio.value === params.part) radio.checked = true;
    }
    this.#statuses.listing.run("Reading the history…", (signal) => this.#load(params, signal));
  }

  #fillForm(params, options) {
    const values = fieldsOf(params);
    const earlier = fieldsOf(this.#params);
    offerRules(this.#form.elements.rules, options, this.#usedRules);
    offerDictionaries(this.#form.elements.dict, options, wholeLists(options));
    for (const field of this.#form.querySelectorAll("[name]")) {
      const value = values[field.name] ?? "";
      // The user may have gone on typing since the address changed.
      const isKept = value === field.value || value === (earlier[field.name] ?? "");
      if (field.type === "checkbox") field.checked = value === "true";
      else if (field.type === "select-one") choose(field, value);
      else if (!isKept) field.value = value;
      // A filter that is in force must be in sight.
      if (value && field.closest("details")) field.closest("details").open = true;
    }
  }

  // load shows the rows, the page number and the summaries of one address, or else none of them.
  async #load({ part, page: pageText, after, ...chosen }, signal) {
    const { sort, reverse, ...conditions } = chosen;
    const filter = filterOf(conditions);
    const page = Math.max(1, Number.parseInt(pageText, 10) || 1);
    const list = this.#root.querySelector(".solves");
    if (this.#summarised?.filter !== JSON.stringify(filter)) this.#clearSummaries();
    let answer = { solves: [], total: 0 };
    try {
      const query = { ...filter, sort, reverse, after, limit: pageSize, words: false, leaders: true };
      answer = await get("history", query, signal);
    } catch (error) {
      // A narrow screen shows one part, and the failure is told in this one.
      if (!signal.aborted) this.#root.querySelector("[value=listing]").checked = true;
      throw error;
    } finally {
      if (!signal.aborted) {
        const items = answer.solves.map((solve) => solveItem(solve, filter, this.#options));
        list.replaceChildren(...items);
        this.#showPager(answer, { chosen, page, after });
      }
    }
    if (answer.solves.length === 0) list.append(emptyItem(answer.total, conditions));
    // The summaries read the whole history, and are the same on each of its pages.
    if (this.#summarised?.total !== answer.total) this.#summarise(filter, answer.total);
  }

  // The buttons lead on from the rows that are on show, however soon they are pressed again.
  #showPager({ solves, total, next }, { chosen, page, after }) {
    const offset = (page - 1) * pageSize;
    const pager = this.#root.querySelector(".pager");
    if (next) this.#earlier.set(next, after);
    const before = this.#earlier.get(after);
    this.#turns = {
      previous: before ? { ...chosen, after: before, page: page - 1 } : chosen,
      next: { ...chosen, after: next, page: page + 1 },
    };
    pager.hidden = solves.length === 0 || (!after && !next);
    pager.querySelector(".previous").disabled = !after;
    pager.querySelector(".previous").textContent =
      after && !this.#earlier.has(after) ? "First page" : "Previous";
    pager.querySelector(".next").disabled = !next;
    pager.querySelector(".page-count").textContent =
      `Page ${number(page)} of ${number(Math.ceil(total / pageSize))}`;
    this.#root.querySelector(".range").textContent =
      solves.length > 0
        ? `${number(offset + 1)}–${number(offset + solves.length)} of ${number(total)}`
        : "";
  }

  #clearSummaries() {
    this.#summarised = undefined;
    for (const part of ["distribution", "leaderboard"]) {
      this.#statuses[part].clear();
      this.#root.querySelector(`.${part} .content`).replaceChildren();
    }
  }

  #summarise(filter, total) {
    this.#clearSummaries();
    this.#summarised = { filter: JSON.stringify(filter), total };
    const onRules = (used) => {
      for (const rules of used) this.#usedRules.add(rules);
      offerRules(this.#form.elements.rules, this.#options, this.#usedRules);
    };
    for (const [part, load] of Object.entries({ distribution, leaderboard })) {
      const content = this.#root.querySelector(`.${part} .content`);
      this.#statuses[part].run("Adding up…", async (signal) =>
        content.replaceChildren(...(await load(filter, signal, onRules))),
      );
    }
  }
}

function solveItem(solve, filter, options) {
  const isSmall = solve.board.length <= maxThumbnailText;
  const picture = isSmall ? drawBoard(parseBoard(solve.board)) : "large";
  const headline = [
    html("b", {}, count(solve.score, "point")),
    ` ${count(solve.word_count, "word")} `,
    html("bdi", { class: "longest" }, solve.longest_word ?? ""),
  ];
  const dictionary = dictionaryTitle(solve.dictionary, options);
  const details = [
    `No. ${solve.id} · ${localTime(solve.solved_at)} · `,
    html("bdi", { class: "rules", title: solve.rules }, withoutDigraphs(solve.rules)),
    " · ",
    html("bdi", {}, dictionary),
    " ",
    solve.tag ? html("bdi", { class: "tag" }, solve.tag) : "",
  ];
  const parts = [
    html("span", { class: "thumbnail", "aria-hidden": "true" }, picture),
    html("span", { class: "headline" }, ...headline),
    html("span", { class: "note details" }, ...details),
    playersLine(solve),
  ];
  const href = addressOf("recorded", { id: solve.id, word: filter.word });
  return html("li", {}, html("a", { href }, ...parts));
}

function playersLine({ leaders = [], player_count: total }) {
  if (leaders.length === 0) return "";
  const names = leaders.flatMap(({ player, score }, i) => [
    i > 0 ? ", " : "Played by ",
    html("bdi", {}, player),
    ` (${number(score)})`,
  ]);
  const others = total > leaders.length ? ` and ${count(total - leaders.length, "other")}` : "";
  return html("span", { class: "played" }, ...names, others);
}

function emptyItem(total, filter) {
  const item = (...parts) => html("li", { class: "empty" }, ...parts);
  if (total > 0) {
    const first = link(addressOf("history", filter), "Go to the first");
    return item("This page is past the end. ", first, ".");
  }
  if (Object.keys(filter).length > 0) {
    return item("No solve matches. ", link("#history", "Clear the filters"), ".");
  }
  const solve = link("#solve", "Solve a board");
  const play = link("#play", "play a round");
  return item("Nothing is recorded yet. ", solve, " and save it, or ", play, ".");
}

// withoutDigraphs leaves out of recorded rules what any list supplies by itself.
export function withoutDigraphs(rules) {
  return rules.replace(/,digraphs=[^,]+(,[^,=]+(?=,|$))*/, "");
}

export function localTime(timestamp) {
  return new Date(timestamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
