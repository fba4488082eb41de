// The page's state is kept in the address, as in #solve?board=CAT/DOG&rules=boggle.

import { replaceAddress } from "../../shared/replace-address.js";

export function readAddress() {
  const [name, ...query] = location.hash.slice(1).split("?");
  return { name, params: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

// addressOf leaves out parameters that are empty.
export function addressOf(name, params = {}) {
  const query = queryOf(params).replaceAll("%2F", "/");
  return query ? `#${name}?${query}` : `#${name}`;
}

// keepInAddress updates the address of the screen on show, without adding a step to go back to.
export function keepInAddress(name, params) {
  if (document.getElementById(`${name}-screen`).hidden) return;
  replaceAddress(addressOf(name, params));
}

// goTo enters a screen as a link does, and enters it afresh if the address is already the same.
export function goTo(name, params) {
  const oldURL = location.href;
  location.hash = addressOf(name, params);
  if (location.href === oldURL) dispatchEvent(new HashChangeEvent("hashchange", { oldURL }));
}

export function queryOf(params) {
  const given = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  return new URLSearchParams(given).toString();
}
