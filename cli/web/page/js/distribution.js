// Charts the scores in the history.

import { count, html, note, number, svg } from "../../shared/dom.js";
import { get } from "./api.js";
import { rulesHeading } from "./rules-heading.js";
import { table } from "./table.js";

// Each further chart costs the server a pass over the history.
const maxCharts = 3;

const compact = new Intl.NumberFormat("en", { notation: "compact" });

// distribution returns elements that chart the solves that a filter chooses. Each set of rules has
// its own chart, as their scores are on different scales. onRules is told which sets there are.
export async function distribution(filter, signal, onRules) {
  const whole = await get("stats", filter, signal);
  const ruleSets = mostUsedRules(whole.groups);
  onRules(ruleSets);
  if (ruleSets.length === 0) return [note("There are no scores to chart.")];

  const section = async (rules) => {
    const own = { ...filter, rules, exact_rules: true };
    const stats = ruleSets.length > 1 ? await get("stats", own, signal) : whole;
    const chart = stats.solves > 1 ? await chartOf(stats, own, signal) : [];
    return html("div", {}, rulesHeading(rules), note(describe(stats)), ...chart);
  };
  const sections = await Promise.all(ruleSets.slice(0, maxCharts).map(section));
  const leftOut = ruleSets.slice(maxCharts).join("; ");
  if (leftOut) sections.push(note(`Filter by rules to chart the others: ${leftOut}.`));
  return sections;
}

function mostUsedRules(groups) {
  const totals = new Map();
  for (const { rules, solves } of groups) totals.set(rules, (totals.get(rules) ?? 0) + solves);
  return [...totals.keys()].sort((a, b) => totals.get(b) - totals.get(a));
}

function describe({ solves, groups }) {
  const mean = groups.reduce((sum, group) => sum + group.mean_score * group.solves, 0) / solves;
  const best = Math.max(...groups.map((group) => group.best_score));
  return `${count(solves, "solve")} · mean ${number(mean)} · best ${number(best)}`;
}

// chartOf leaves out a few very high scores, and says so, if they would squeeze all the others into
// the first third of the chart.
async function chartOf(stats, filter, signal) {
  const lastBin = lastUsualBin(stats);
  const isSqueezed = lastBin + 1 <= stats.histogram.length / 3;
  const limit = stats.histogram[lastBin].to;
  const shown = isSqueezed ? await get("stats", { ...filter, max_score: limit }, signal) : stats;
  const higher = stats.solves - shown.solves;
  const rows = shown.histogram.map((bin) => [scoresOf(bin), number(bin.solves)]);
  const summary = html("summary", {}, "Show as a table");
  return [
    histogram(shown.histogram),
    higher > 0 ? note(`Not charted: ${count(higher, "solve")} above ${number(limit)}.`) : "",
    html("details", { class: "bins" }, summary, table(["Score", "Solves"], rows)),
  ];
}

// lastUsualBin returns the index of the bin by which 99% of the solves have been counted.
function lastUsualBin({ histogram, solves }) {
  let counted = 0;
  return histogram.findIndex((bin) => {
    counted += bin.solves;
    return counted >= 0.99 * solves;
  });
}

// histogram lays out its parts in percentages, as chart.css describes.
function histogram(bins) {
  const tallest = Math.max(...bins.map(({ solves }) => solves));
  const slot = 100 / bins.length;
  const labelEvery = Math.ceil(bins.length / 4);
  const label = "Histogram of scores. Its figures follow in a table.";
  const chart = svg("svg", { role: "img", "aria-label": label });
  chart.append(...gridLine(0, tallest), ...gridLine(100, 0));
  bins.forEach((bin, i) => {
    chart.append(bar(bin, i * slot, slot, tallest));
    if (i % labelEvery === 0) chart.append(scoreLabel(bin, i * slot, slot));
  });
  return html("div", { class: "chart" }, chart);
}

function gridLine(y, solves) {
  return [
    svg("line", { x2: "100%", y1: `${y}%`, y2: `${y}%` }),
    svg("text", { class: "count", x: -8, y: `${y}%` }, compact.format(solves)),
  ];
}

function bar(bin, left, slot, tallest) {
  const width = Math.min(0.86 * slot, 12);
  // One solve in a million must still show.
  const height = bin.solves > 0 ? Math.max(1.5, (100 * bin.solves) / tallest) : 0;
  const x = left + (slot - width) / 2;
  const box = { x: `${x}%`, y: `${100 - height}%`, width: `${width}%`, height: `${height}%` };
  const title = svg("title", {}, `${count(bin.solves, "solve")} scoring ${scoresOf(bin)}`);
  return svg("rect", { class: "bar", rx: 1.5, ...box }, title);
}

// scoreLabel stands under the middle of a bin of one score, and at the left edge of any other.
function scoreLabel(bin, left, slot) {
  const x = bin.from === bin.to ? left + slot / 2 : left;
  return svg("text", { class: "score", x: `${x}%`, y: "100%", dy: 18 }, number(bin.from));
}

function scoresOf({ from, to }) {
  return from === to ? number(from) : `${number(from)}–${number(to)}`;
}
