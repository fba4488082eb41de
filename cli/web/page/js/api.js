// Calls the server's API. A call that fails throws an Error whose message is fit to show.

import { queryOf } from "./address.js";

// A BadRequest would fail again if it were repeated.
export class BadRequest extends Error {}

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
  } catch (error) {
    request.signal?.throwIfAborted();
    throw new Error("The server does not answer. Check that it is still running.", {
      cause: error,
    });
  }
  if (response.ok) return answer;
  const Failure = response.status < 500 ? BadRequest : Error;
  const failure = new Failure(sentence(answer.error) + (advice[answer.code] ?? ""));
  throw Object.assign(failure, { status: response.status, code: answer.code, text: answer.error });
}

function sentence(text) {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}
