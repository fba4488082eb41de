import { html, note } from "../../shared/dom.js";

/**
 * Returns a list's own definition of a word or, if it has none, a link to look the word up.
 * Another list's definition will not do: PAIN in a French list is bread.
 * @param {{word: string, definition?: string | null, versions?: {original: string | null}[]}} lookup
 *   what api/words answers for one list, or else only the word
 * @returns {HTMLElement}
 */
export function definitionOf({ word, definition, versions = [] }) {
  if (definition) return html("bdi", {}, definition);
  // Wiktionary knows bär, as the list's file had it, and not BAER. A file may have BÄR too, so the link
  // is to the search.
  const search = versions.at(-1)?.original ?? word;
  const href = `https://en.wiktionary.org/w/index.php?${new URLSearchParams({ search })}`;
  const attributes = { href, target: "_blank", rel: "noreferrer" };
  return note(html("a", attributes, "Look it up on Wiktionary"));
}
