// An Answer is a place on the Words screen that shows what one GET route gives, a page at a time.

import { html, number } from "../../shared/dom.js";
import { get } from "./api.js";
import { Status } from "./status.js";

const pageSize = 50;

/**
 * How to show a route's answer.
 * @template Page
 * @typedef {object} View
 * @property {string} route
 * @property {Record<string, string | undefined>} params
 * @property {(first: Page) => (Node | string)[]} heading what stands above the rows
 * @property {(page: Page) => HTMLElement[]} rows
 * @property {number} [limit] the size of a page; 0 for a route that has no pages
 */

export class Answer {
  /** @type {Element} */
  #content;
  /** @type {Status} */
  #status;
  #question = "";

  /**
   * @param {Element} root has the elements .answer and .status
   * @param {HTMLFormElement} [form] has the labels by which an error names the parameters
   */
  constructor(root, form) {
    this.#content = /** @type {Element} */ (root.querySelector(".answer"));
    this.#status = new Status(root.querySelector(".status"), form);
  }

  /**
   * Asks the server, unless the same question has been asked since the last call of clear.
   * @template {{total?: number, next?: string | null}} Page
   * @param {View<Page>} view
   * @returns {Promise<void>}
   */
  async show(view) {
    const question = JSON.stringify([view.route, view.params]);
    if (question === this.#question) return;
    this.clear();
    this.#question = question;
    const list = html("ul", { class: "rows" });
    const more = html("button", { type: "button" });
    const limit = (view.limit ?? pageSize) || undefined;

    const load = (/** @type {string | undefined} */ after) =>
      this.#status.run("Reading…", async (/** @type {AbortSignal} */ signal) => {
        /** @type {Page} */
        const page = await get(view.route, { ...view.params, limit, after }, signal);
        if (!after) this.#content.replaceChildren(...view.heading(page), list, more);
        list.append(...view.rows(page));
        more.hidden = !page.next;
        const left = page.total && page.total - list.children.length;
        more.textContent = left ? `Show more (${number(left)} left)` : "Show more";
        // Each press replaces the request before it, so two quick ones add the page once.
        more.onclick = () => load(page.next ?? undefined);
      });
    await load(undefined);
  }

  /** @param {...(Node | string)} parts what to show in place of an answer */
  clear(...parts) {
    this.#question = "";
    this.#status.clear();
    this.#content.replaceChildren(...parts);
  }
}
