import { html } from "../../shared/dom.js";

/**
 * Returns a heading for a set of rules. Only the preset stands out, as a language's letter values
 * and digraphs run to several lines.
 * @param {string} rules
 * @returns {HTMLElement}
 */
export function rulesHeading(rules) {
  const [preset, ...overrides] = rules.split(/(?=,)/);
  const rest = html("span", { class: "overrides" }, overrides.join(""));
  return html("h3", {}, html("bdi", {}, preset, rest));
}
