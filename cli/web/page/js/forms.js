// Fills the menus that several screens have, from the answer of api/options.

import { html } from "../../shared/dom.js";

export function offerSizes(select, sides) {
  offer(
    select,
    sides.map((side) => [`${side}x${side}`, `${side} × ${side}`]),
  );
}

// offerRules offers the presets, the database's default, and any more that are given.
export function offerRules(select, options, more = []) {
  const names = [...options.rules.map(({ name }) => name), options.default_rules, ...more];
  offer(
    select,
    [...new Set(names.filter(Boolean))].map((name) => [name, name]),
  );
}

// offerDictionaries offers each list's head and the built-in lists, and then the other versions.
export function offerDictionaries(select, options, first = []) {
  const isCurrent = ({ head, built_in: builtIn }) => head || builtIn;
  const choiceOf = ({ dict }) => [dict, dictionaryTitle(dict, options)];
  offer(
    select,
    [...first, ...options.dictionaries.filter(isCurrent).map(choiceOf)],
    options.dictionaries.filter((version) => !isCurrent(version)).map(choiceOf),
  );
}

export const noDefault = "There are several word lists and no default. Choose a dictionary.";

// chooseDictionary sets a menu to dict or else to the database's default. If several lists leave no
// default, the menu asks for a choice, and its value is "" until there is one.
export function chooseDictionary(select, dict, options) {
  select.replaceChildren();
  offerDictionaries(select, options);
  const chosen = dict || options.default_dict;
  if (!chosen) select.prepend(html("option", { value: "", disabled: "" }, "Choose…"));
  choose(select, chosen ?? "", chosen && dictionaryTitle(chosen, options));
}

// dictionaryTitle turns the label "v2" into "v2 (school)", and "english-3fa9c1" into "english".
export function dictionaryTitle(label, options) {
  const { name, tags = [] } = options.dictionaries.find(({ dict }) => dict === label) ?? {};
  const names = [name, ...tags].filter(Boolean).join(", ");
  return names ? `${label} (${names})` : label.replace(/-[0-9a-f]{6,}$/, "");
}

// offer replaces a menu's choices, but for one that means "any", and keeps what was chosen.
function offer(select, choices, otherVersions = []) {
  const chosen = select.value;
  const chosenLabel = select.selectedOptions[0]?.text;
  const any = select.querySelectorAll("option[value='']");
  const option = ([value, label]) => html("option", { value }, label);
  select.replaceChildren(...any, ...choices.map(option));
  if (otherVersions.length > 0) {
    select.append(html("optgroup", { label: "Other versions" }, ...otherVersions.map(option)));
  }
  if (chosen) choose(select, chosen, chosenLabel);
}

// choose sets a menu. An address can name what is not on offer, such as rules with overrides, and
// that is then added.
export function choose(select, value, label = value) {
  if (![...select.options].some((option) => option.value === value)) {
    select.append(html("option", { value }, label));
  }
  select.value = value;
}
