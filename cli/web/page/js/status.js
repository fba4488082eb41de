// A Status is a place on the page that tells of work under way, and of why it failed.

import { html, note } from "../../shared/dom.js";
import { BadRequest } from "./api.js";

// Work that takes this many milliseconds may have stalled. It goes on, as it may only be slow, but
// the user can start it again.
const patience = 8000;

export class Status {
  #element;
  #form;
  #controller = new AbortController();

  // If the work sends the fields of a form, an error calls them by that form's labels.
  constructor(element, form) {
    this.#element = element;
    this.#form = form;
  }

  // run calls work(signal) and shows the waiting message until it is done. It cancels any earlier
  // work, so a slow answer never replaces a later one. If the work fails, the user can retry it.
  async run(waiting, work) {
    this.clear();
    const { signal } = this.#controller;
    const spinner = html("p", { class: "waiting" }, waiting);
    this.#element.append(spinner);
    const retry = html("button", { type: "button" }, "Try again");
    retry.addEventListener("click", () => this.run(waiting, work));
    const timer = setTimeout(() => spinner.append(" The server has not answered yet. ", retry), patience);
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      retry.hidden = error instanceof BadRequest;
      this.#element.replaceChildren(
        html("p", { class: "failed" }, html("span", {}, messageOf(error, this.#form)), retry),
      );
    } finally {
      clearTimeout(timer);
      spinner.remove();
    }
  }

  // say shows a message made of text and elements.
  say(...parts) {
    this.#element.replaceChildren(note(...parts));
  }

  // clear cancels any work, and removes the message.
  clear() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#element.replaceChildren();
  }
}

// messageOf replaces the parameters that the server names: one that starts its text, and any whose
// name cannot be an ordinary word of the message. What it quotes is the user's own text.
function messageOf(error, form) {
  if (!form || !error.text) return error.message;
  const names = /"[^"]*"|^[a-z_]+|\b(?:[a-z]+_[a-z]+|since|until)\b/g;
  const text = error.text.replace(names, (name) => {
    const label = form.elements.namedItem(name)?.labels?.[0];
    return label ? `“${label.firstChild.textContent.trim()}”` : name;
  });
  return text === error.text ? error.message : `${text}.`;
}
