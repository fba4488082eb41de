// The screen that shows one solve from the history.

import { count, html, note, number } from "../../shared/dom.js";
import { addressOf, keepInAddress } from "./address.js";
import { get } from "./api.js";
import { definitionList, Explorer } from "./explorer.js";
import { dictionaryTitle } from "./forms.js";
import { localTime, withoutDigraphs } from "./history.js";
import { Status } from "./status.js";
import { table } from "./table.js";

export class RecordedScreen {
  #root;
  #explorer;
  #status;
  #id;

  constructor(root) {
    this.#root = root;
    this.#status = new Status(root.querySelector(".status"));
    this.#explorer = new Explorer(root.querySelector(".explorer"), (word) => {
      keepInAddress("recorded", { id: this.#id, word });
    });
    // The way back is to the filters and the page that the user last had.
    const back = root.querySelector(".back");
    back.href = "#history";
    addEventListener("hashchange", ({ oldURL }) => {
      const { hash } = new URL(oldURL);
      if (hash.startsWith("#history")) back.href = hash;
    });
  }

  enter({ id, word }, options) {
    if (!id) {
      location.replace("#history");
      return;
    }
    const heading = this.#root.querySelector("h1");
    const content = this.#root.querySelector(".content");
    const edit = this.#root.querySelector(".edit");
    this.#id = id;
    heading.textContent = `Solve ${id}`;
    heading.focus();
    content.hidden = true;
    edit.hidden = true;
    this.#status.run("Reading the solve…", async (signal) => {
      const solve = await get(`history/${encodeURIComponent(id)}`, {}, signal);
      content.hidden = false;
      edit.hidden = !solve.paths;
      edit.href = addressOf("solve", {
        board: solve.board,
        rules: withoutDigraphs(solve.rules),
        dict: solve.dictionary,
      });
      content.querySelector(".facts").replaceChildren(
        ...definitionList({
          Solved: localTime(solve.solved_at),
          Rules: solve.rules,
          Dictionary: dictionaryTitle(solve.dictionary, options),
          Tag: solve.tag,
        }),
      );
      content.querySelector(".players").replaceChildren(...playersOf(solve));
      this.#explorer.draw(solve);
      await this.#explorer.show(solve, { chosen: word, options });
    });
  }
}

// playersOf lists a round's players. Of a very large round, the API gives the best, without words.
function playersOf({ players, player_count: total }) {
  if (players.length === 0) return [];
  const rows = players.map(({ player, score, counted }) => [
    html("bdi", {}, player),
    number(score),
    html("bdi", {}, counted.join(", ")),
  ]);
  const isWhole = players.length === total;
  const hasWords = isWhole && players.every(({ score, counted }) => score === 0 || counted.length > 0);
  return [
    table(["Player", "Points", hasWords ? "Words that counted" : ""], rows),
    isWhole ? "" : note(`These are the best ${number(players.length)} of ${count(total, "player")}.`),
  ];
}
