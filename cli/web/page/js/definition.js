import { html, note } from "../../shared/dom.js";

/**
 * Returns a list's own definition of a word or, if it has none, a link to look the word up.
 * Another list's definition will not do: PAIN in a French list is bread.
 * @param {string} word as it was written in the list, if that is known: bär, not BAER
 * @param {string | null} definition
 * @returns {HTMLElement}
 */
export function definitionOf(word, definition) {
  if (definition) return html("bdi", {}, definition);
  // Wiktionary's titles are in small letters and keep their accents, so the link is to its search.
  const href = `https://en.wiktionary.org/w/index.php?${new URLSearchParams({ search: word })}`;
  const attributes = { href, target: "_blank", rel: "noreferrer" };
  return note(html("a", attributes, "Look it up on Wiktionary"));
}
