// The History screen's filters, between the address, the form and the API.

const date = /^\d{4}-\d\d-\d\d$/;

/**
 * Returns the API's filter for the parameters in the address. A date is sent as a moment, as the
 * page shows the browser's days, and the server would take a date for one of its own.
 * @param {Record<string, string>} params
 * @returns {Record<string, string>}
 */
export function filterOf(params) {
  const filter = withoutSpaces(params);
  if (date.test(filter.since)) filter.since = momentOf(filter.since, 0, 0);
  if (date.test(filter.until)) filter.until = momentOf(filter.until, 1, -1);
  return filter;
}

/**
 * Returns a moment so many days and seconds after a day begins in the browser's time zone.
 * @param {string} day
 * @param {number} days
 * @param {number} seconds
 */
function momentOf(day, days, seconds) {
  const start = new Date(`${day}T00:00`);
  if (Number.isNaN(start.getTime())) return day; // The server says what is wrong with it.
  start.setDate(start.getDate() + days);
  start.setHours(0);
  return new Date(start.getTime() + 1000 * seconds).toISOString().replace(".000", "");
}

/**
 * Returns the form's values for the parameters in the address. The form has two fields for since:
 * one for a date, and a menu for an age such as 7d.
 * @param {Record<string, string>} params
 * @returns {Record<string, string>}
 */
export function fieldsOf({ since = "", ...others }) {
  return date.test(since) ? { ...others, since } : { ...others, age: since };
}

/**
 * The reverse of fieldsOf.
 * @param {Record<string, string>} fields
 * @returns {Record<string, string>}
 */
export function paramsOf({ age, since, ...others }) {
  return withoutSpaces({ ...others, since: since || age });
}

/**
 * Returns a value and a label for each list that has several versions. Without them, one edit would
 * leave no way to choose all of a list's solves.
 * @param {{dictionaries: {name?: string, head: boolean}[]}} options
 * @returns {[string, string][]}
 */
export function wholeLists({ dictionaries }) {
  const names = dictionaries.filter(({ head }) => !head).map(({ name }) => name ?? "unnamed");
  return [...new Set(names)].map((name) => [name, `${name}, any version`]);
}

/**
 * Drops the spaces around values, as a phone's keyboard adds one after a word, and then the values
 * that are empty. The start of a tag keeps its spaces: "week " leaves out "weekend".
 * @param {Record<string, string>} params
 * @returns {Record<string, string>}
 */
function withoutSpaces(params) {
  const entries = Object.entries(params).filter(([, value]) => value.trim());
  return Object.fromEntries(
    entries.map(([name, value]) => [name, name === "tag_prefix" ? value : value.trim()]),
  );
}
