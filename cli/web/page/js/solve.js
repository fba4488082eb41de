// The Solve screen. It solves the board whenever that is whole, and records it only when asked.

import { html, link } from "../../shared/dom.js";
import { addressOf, keepInAddress } from "./address.js";
import { post } from "./api.js";
import { emptyBoard, formatBoard, parseBoard, rowCount, unfilled } from "./board.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { choose, chooseDictionary, noDefault, offerRules, offerSizes } from "./forms.js";
import { loadGame } from "./game.js";
import { keepInSight } from "./keep-in-sight.js";
import { Status } from "./status.js";

export class SolveScreen {
  #root;
  #fields;
  #editor;
  #explorer;
  #status;
  #saveStatus;
  #options;
  #solve; // the answer for the board on show, if there is one
  #text; // what was pasted or linked to, until the board is edited
  #chosen = {}; // the rules and dictionary that the user or a link chose, in place of the defaults
  #leftOver = ""; // the tiles that were typed past the last cell

  constructor(root) {
    this.#root = root;
    const fields = root.querySelectorAll(".setup [name]");
    this.#fields = Object.fromEntries([...fields].map((field) => [field.name, field]));
    this.#status = new Status(root.querySelector(".explorer .status"));
    this.#saveStatus = new Status(root.querySelector(".save-status"));
    keepInSight(root.querySelector(".save-status"));
    this.#explorer = new Explorer(root.querySelector(".explorer"), (word) =>
      this.#keepInAddress(word),
    );
    this.#editor = new Editor(root.querySelector(".stage"), {
      onChange: (leftOver) => this.#update(leftOver),
      onMove: (cell) => this.#showBonus(cell),
      onPaste: (text) => this.#read(text),
    });
    this.#listenToSetup();
    this.#listenToActions();
  }

  enter(params, options) {
    const { size, rules, dict } = this.#fields;
    const firstVisit = !this.#options;
    this.#options = options;
    offerSizes(size, [3, 4, 5, 6, 7, 8]);
    this.#showSize();
    offerRules(rules, options);
    this.#chosen = {
      rules: params.rules ?? this.#chosen.rules,
      dict: params.dict ?? this.#chosen.dict,
    };
    choose(rules, this.#chosen.rules ?? options.default_rules ?? "boggle");
    chooseDictionary(dict, this.#chosen.dict, options);
    this.#root.querySelector(".save").hidden = options.read_only;

    if (params.board && !params.board.includes(unfilled)) {
      this.#read(params.board, params.word);
      return;
    }
    const partial = parseBoard(params.board ?? "");
    const fits =
      partial.cells.length <= options.limits.cells && Number.isInteger(rowCount(partial));
    if (fits) this.#editor.load(partial);
    // What a key means depends on the game, so typing is invited only once that is known.
    this.#update().then(() => {
      if (!firstVisit || this.#root.hidden || document.activeElement !== document.body) return;
      if (dict.value) this.#editor.focus();
      else dict.focus();
    });
  }

  #listenToSetup() {
    const { size, rules, dict, board } = this.#fields;
    size.addEventListener("change", () => this.#resize());
    for (const menu of [rules, dict]) {
      menu.addEventListener("change", () => {
        this.#chosen[menu.name] = menu.value;
        this.#changeGame();
      });
    }
    board.form.addEventListener("submit", (event) => event.preventDefault());
    board.addEventListener("change", () =>
      board.value.trim() ? this.#read(board.value) : this.#clear(),
    );
    // The field itself would drop the line breaks of a pasted grid.
    board.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#read(event.clipboardData.getData("text"));
    });
  }

  #listenToActions() {
    for (const button of this.#root.querySelectorAll(".bonuses button")) {
      button.addEventListener("click", () => this.#editor.toggleBonus(button.dataset.bonus));
      // The cell keeps the focus, so that the user can go on typing.
      button.addEventListener("mousedown", (event) => event.preventDefault());
    }
    for (const button of this.#root.querySelectorAll(".roll")) {
      button.addEventListener("click", () => this.#roll());
    }
    this.#root.querySelector(".clear").addEventListener("click", () => this.#clear());
    this.#root.querySelector(".undo").addEventListener("click", () => this.#editor.undo());
    this.#root.addEventListener("keydown", (event) => {
      const hasOwnUndo = event.target.matches("input:not(.editor input)");
      if (hasOwnUndo || !(event.ctrlKey || event.metaKey) || event.key !== "z") return;
      event.preventDefault();
      this.#editor.undo();
    });
    this.#root.querySelector(".save").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save(this.#solve, event.target.elements.tag.value.trim());
    });
    // Under another tag, a board that has been saved is a new solve.
    this.#root.querySelector(".save input").addEventListener("input", () => {
      this.#root.querySelector(".save button").disabled = !this.#solve;
    });
  }

  get #game() {
    return { rules: this.#fields.rules.value, dict: this.#fields.dict.value };
  }

  // changeGame reads the text again, as the last rules or dictionary may have refused it, or made
  // its Q into QU.
  #changeGame() {
    if (this.#text) this.#read(this.#text);
    else this.#update();
  }

  // resize keeps the tiles that still fit.
  #resize() {
    const old = this.#editor.board;
    const [rows, cols] = this.#fields.size.value.split("x").map(Number);
    const board = emptyBoard(rows, cols);
    old.cells.forEach((cell, index) => {
      const row = Math.floor(index / old.cols);
      const col = index % old.cols;
      if (row < rows && col < cols) board.cells[row * cols + col] = cell;
    });
    this.#editor.load(board);
    this.#update();
  }

  #clear() {
    this.#editor.load(emptyBoard(rowCount(this.#editor.board), this.#editor.board.cols));
    this.#update();
    this.#editor.focus();
  }

  #roll() {
    this.#withGame("Rolling…", async (signal) => {
      const tiles = { size: this.#fields.size.value, dice: "auto" };
      const { boards } = await post("generate", { ...this.#game, ...tiles }, signal);
      this.#read(boards[0].board);
    });
  }

  // withGame runs work once the editor knows the chosen game's letters.
  async #withGame(waiting, work) {
    if (!this.#game.dict) {
      this.#status.clear();
      this.#status.say(html("b", {}, noDefault));
      return;
    }
    await this.#status.run(waiting, async (signal) => {
      const game = await loadGame(this.#game, signal);
      signal.throwIfAborted();
      this.#editor.useGame(game);
      await work(signal, game);
    });
  }

  // read has the server read a board in any form, and puts it in the editor.
  #read(text, word) {
    this.#text = text;
    this.#leftOver = "";
    this.#show(undefined);
    this.#fields.board.value = text.trim().replace(/\s*\n\s*/g, "/");
    this.#withGame("Solving…", async (signal, game) => {
      const solve = await post("solve", { ...this.#game, board: text, record: false }, signal);
      this.#editor.load(parseBoard(solve.board));
      this.#describeBoard(game, word);
      this.#show(solve, word);
    });
  }

  // update solves the board that is in the editor, if it is whole.
  #update(leftOver) {
    this.#text = undefined;
    this.#leftOver = leftOver ? this.#leftOver + leftOver : "";
    this.#describeBoard();
    this.#show(undefined);
    return this.#withGame("Solving…", async (signal, game) => {
      this.#describeBoard(game);
      if (!this.#editor.isComplete) return;
      const request = { ...this.#game, board: formatBoard(this.#editor.board), record: false };
      this.#show(await post("solve", request, signal));
    });
  }

  // describeBoard makes the fields, the notes and the address agree with the editor.
  #describeBoard(game, word) {
    const { board, isComplete } = this.#editor;
    this.#showSize();
    this.#fields.board.value = isComplete ? formatBoard(board) : "";
    this.#root.querySelector(".explorer").classList.toggle("large", board.cols > 10);

    this.#editor.draw();
    this.#root.querySelector(".undo").disabled = !this.#editor.canUndo;
    const digraphs = game?.spelling.digraphs ?? [];
    for (const help of this.#root.querySelectorAll(".digraphs")) help.hidden = !digraphs.length;
    this.#root.querySelector(".digraphs kbd").textContent = digraphs.at(-1) ?? "";
    const full = ["The board is full: there is no cell for ", html("bdi", {}, this.#leftOver), "."];
    this.#root.querySelector(".left-over").replaceChildren(...(this.#leftOver ? full : []));
    const valued = this.#options.rules
      .filter((rules) => rules.has_letter_values)
      .map(({ name }) => name);
    const ignored = game && !game.hasLetterValues && board.cells.some(({ bonus }) => bonus);
    this.#root.querySelector(".bonus-note").textContent = ignored
      ? `These rules ignore bonus cells. To count them, choose one of: ${valued.join(", ")}.`
      : "";
    this.#keepInAddress(word);
  }

  #showSize() {
    const { board } = this.#editor;
    const rows = rowCount(board);
    choose(this.#fields.size, `${rows}x${board.cols}`, `${rows} × ${board.cols}`);
  }

  #keepInAddress(word) {
    keepInAddress("solve", { board: formatBoard(this.#editor.board), ...this.#game, word });
  }

  #showBonus(cell) {
    for (const button of this.#root.querySelectorAll(".bonuses button")) {
      button.ariaPressed = cell.bonus.includes(button.dataset.bonus);
    }
  }

  #show(solve, word) {
    this.#solve = solve;
    this.#root.querySelector(".result").hidden = !solve;
    this.#root.querySelector(".invitation").hidden = this.#editor.isComplete;
    if (solve) {
      this.#editor.draw(solve.tile_values);
      this.#explorer.show(solve, { chosen: word, options: this.#options });
    } else {
      this.#explorer.clear();
    }
    this.#root.querySelector(".save button").disabled = !solve;
    this.#saveStatus.clear();
  }

  // The database decides what is a repeat, as only it outlives a reload or a lost answer.
  #save(solve, tag) {
    if (!solve) return;
    const button = this.#root.querySelector(".save button");
    const { board, rules, dictionary: dict } = solve;
    button.disabled = true;
    this.#saveStatus.run("Saving…", async (signal) => {
      try {
        // The request has no signal: a save goes ahead even if the user moves on to another board.
        const answer = await post("solve", { board, rules, dict, tag, once: true });
        if (signal.aborted) return;
        const saved = link(addressOf("recorded", { id: answer.id }), `solve ${answer.id}`);
        this.#saveStatus.say(answer.repeat ? "Already saved as " : "Saved as ", saved, ".");
      } catch (error) {
        if (!signal.aborted) button.disabled = false;
        throw error;
      }
    });
  }
}
