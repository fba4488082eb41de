// Calls the server's API. A call that fails throws an Error whose message is fit to show.

import { queryOf } from "./address.js";

// A BadRequest would fail again if it were repeated.
export class BadRequest extends Error {}

export const noAnswer = "The server does not answer. Check that it is still running.";

// A proxy may give these statuses, though nothing is wrong with the request.
const passingStatuses = [408, 429];

// What the user can do on the page about an error with this code.
const advice = {
  no_letter_value: " Choose rules that do not score letters, such as boggle or wordhunt.",
};

export function get(route, params, signal) {
  const query = queryOf(params);
  return call(query ? `${route}?${query}` : route, { signal });
}

export function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return call(route, { method: "POST", headers, body: JSON.stringify(body), signal });
}

async function call(route, request) {
  let response;
  let answer;
  try {
    response = await fetch(`api/${route}`, request);
    answer = await response.json();
    // A proxy that cannot reach the server answers in a form of its own.
    if (!response.ok && typeof answer.error !== "string") throw new Error(response.statusText);
  } catch (error) {
    request.signal?.throwIfAborted();
    throw new Error(noAnswer, { cause: error });
  }
  if (response.ok) return answer;
  const { status } = response;
  const { code } = answer;
  // The server's own text is for programs, which send the token in a header.
  const text = code === "no_token" ? "the server needs its token: reload the page" : answer.error;
  const Failure = status < 500 && !passingStatuses.includes(status) ? BadRequest : Error;
  throw Object.assign(new Failure(sentence(text) + (advice[code] ?? "")), { status, code, text });
}

function sentence(text) {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}
