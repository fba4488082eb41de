// An Editor lets the user type a board. It lays a see-through text field over each cell of the
// drawing, so that the browser provides the focus, a phone's keyboard and input methods.

import { html, lettersOf } from "../../shared/dom.js";
import { Spelling } from "../../shared/spelling.js";
import { drawBoard, emptyBoard, formatBoard, rowCount } from "./board.js";
import { fill, isUnfinished, type } from "./typing.js";

const maxUndo = 100;

export class Editor {
  board = emptyBoard(4, 4);
  #stage;
  #grid = html("div", {
    class: "editor",
    role: "group",
    "aria-label": "The board",
    "aria-describedby": "editor-keys",
  });
  #caret = { next: 0 }; // as typing.js describes it
  #game = { spelling: new Spelling(), q: "q" };
  #earlier = []; // the boards that undo brings back, the latest last
  #listener;

  // listener.onChange is told of each edit, with any tiles for which there was no cell; onMove of
  // each move of the cursor; and onPaste of any pasted text that is longer than a tile.
  constructor(stage, listener) {
    this.#stage = stage;
    this.#listener = listener;
    stage.append(drawBoard(this.board), this.#grid);
    this.#grid.addEventListener("focusin", ({ target }) => {
      if (target === this.#fields[this.#cursor]) this.#showCursor();
      else this.#moveTo(this.#fields.indexOf(target));
    });
    this.#grid.addEventListener("focusout", ({ target }) => {
      if (target.matches(".pending") && isUnfinished(target.value)) this.#finish(target, "");
    });
    this.#grid.addEventListener("click", ({ target }) => {
      if (target.matches("input:not(.pending)")) this.#moveTo(this.#fields.indexOf(target));
    });
    this.#grid.addEventListener("keydown", (event) => this.#onKey(event));
    this.#grid.addEventListener("input", ({ target, isComposing, inputType }) => {
      // Firefox and Safari send a composition's last input event after it has ended.
      if (isComposing) this.#preview(target);
      else if (!inputType?.includes("Composition")) this.#onTyped(target);
    });
    this.#grid.addEventListener("compositionend", ({ target, data }) => {
      if (data) this.#onTyped(target);
      else this.#finish(target, "");
    });
    this.#grid.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text").trim();
      if (lettersOf(text).length < 2) return;
      event.preventDefault();
      listener.onPaste(text);
    });
    this.load(this.board);
  }

  get #fields() {
    return [...this.#grid.children];
  }

  get #cursor() {
    return Math.min(this.#caret.next, this.board.cells.length - 1);
  }

  // A bonus is written after its letter, so the current cell is the one just typed, if any is.
  get #current() {
    return this.#caret.last ?? this.#cursor;
  }

  get currentCell() {
    return this.board.cells[this.#current];
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get isComplete() {
    return this.board.cells.every(({ tile }) => tile);
  }

  // load replaces the board, in a way that can be undone.
  load(board) {
    if (formatBoard(board) !== formatBoard(this.board)) this.#remember();
    this.#replace(board);
  }

  undo() {
    if (!this.canUndo) return;
    const { board, cursor } = this.#earlier.pop();
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#replace(board);
    if (hadFocus) this.focus(cursor);
    this.#listener.onChange();
  }

  #remember() {
    if (!this.board.cells.some(({ tile, bonus }) => tile || bonus)) return;
    const step = { board: structuredClone(this.board), cursor: this.#cursor };
    this.#earlier = [...this.#earlier, step].slice(-maxUndo);
  }

  // The fields, and so the focus, stay if the board's shape is the same.
  #replace(board) {
    const sameShape = board.cols === this.board.cols && board.cells.length === this.#fields.length;
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#caret = { next: sameShape ? this.#cursor : 0 };
    this.board = board;
    if (!sameShape) {
      this.#grid.replaceChildren(
        ...board.cells.map((_, index) => {
          const field = html("input", {
            autocomplete: "off",
            autocorrect: "off",
            autocapitalize: "characters",
            spellcheck: "false",
          });
          field.style.setProperty("--row", Math.floor(index / board.cols) + 1);
          field.style.setProperty("--col", (index % board.cols) + 1);
          return field;
        }),
      );
      this.#stage.style.setProperty("--cols", board.cols);
      this.#stage.style.setProperty("--rows", rowCount(board));
    }
    this.draw();
    if (hadFocus) this.focus(this.#cursor);
  }

  // useGame sets the game of game.js, and spells anew the tiles that were typed.
  useGame(game) {
    this.#game = game;
    for (const cell of this.board.cells) {
      if (cell.typed) fill(cell, cell.typed, game);
    }
  }

  // draw brings the drawing and the fields up to date. The tiles' values are optional.
  draw(values) {
    const { cols, cells } = this.board;
    const pending = this.#grid.querySelector(".pending");
    const shown = structuredClone(cells);
    if (pending) type(shown, this.#caret, pending.value.replace(/[[{][^\]}]*$/, ""), this.#game);
    for (const cell of shown) {
      if (cell.tile === "Q" && this.#game.q === "qu") cell.tile = "QU";
    }
    const drawing = drawBoard({ cols, cells: shown }, { values });
    drawing.ariaHidden = "true"; // The fields say the same.
    this.#stage.querySelector(".drawing").replaceWith(drawing);
    this.#fields.forEach((field, index) => {
      const { tile, bonus } = cells[index];
      // To set a field's value would end an input method's work on it.
      if (field !== pending) field.value = tile;
      field.ariaLabel =
        `Row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1} ${bonus}`.trim();
    });
    this.#showCursor();
  }

  focus(index = 0) {
    this.#moveTo(Math.max(0, Math.min(index, this.board.cells.length - 1)));
    this.#fields[this.#cursor].focus();
  }

  // toggleBonus gives the current cell a bonus such as "2L", or takes it away if the cell has it.
  toggleBonus(bonus) {
    this.#remember();
    this.currentCell.bonus = this.currentCell.bonus === bonus ? "" : bonus;
    this.#changed();
  }

  #moveTo(index) {
    this.#caret = { next: index };
    this.#showCursor();
  }

  // The cursor's field is the board's one stop for the Tab key. Its text is kept selected, so that
  // typing replaces it, but only while it has the focus: before 2025, Safari gave it the focus.
  #showCursor() {
    this.#fields.forEach((field, i) => {
      field.tabIndex = i === this.#cursor ? 0 : -1;
      field.classList.toggle("current", i === this.#current);
    });
    const field = this.#fields[this.#cursor];
    if (field === document.activeElement && !field.matches(".pending")) {
      field.setSelectionRange(0, field.value.length);
    }
    this.#listener.onMove(this.currentCell);
  }

  #changed(leftOver) {
    this.draw();
    this.#listener.onChange(leftOver);
  }

  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.target.matches(".pending")) return;
    const { cols, cells } = this.board;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -cols, ArrowDown: cols }[event.key];
    if (step) {
      this.focus(this.#cursor + (cells[this.#cursor + step] ? step : 0));
    } else if (event.key === "Backspace" && !event.target.value) {
      this.focus(this.#cursor - 1);
      this.#erase();
    } else {
      return;
    }
    event.preventDefault();
  }

  #erase() {
    this.#moveTo(this.#cursor);
    this.#remember();
    fill(this.currentCell, "", this.#game);
    this.#changed();
  }

  // preview shows text that is not yet final, both in its field and in the cells that it would
  // fill. The board stays as it is, as an input method may replace all of it: ni becomes 你.
  #preview(field) {
    field.classList.add("pending");
    this.draw();
  }

  #onTyped(field) {
    if (field !== this.#fields[this.#cursor]) return;
    if (isUnfinished(field.value)) this.#preview(field);
    else if (field.value || field.matches(".pending")) this.#finish(field, field.value);
    else this.#erase();
  }

  #finish(field, text) {
    field.classList.remove("pending");
    if (!text) {
      this.draw();
      return;
    }
    // A run of typing is undone as one step.
    if (this.#caret.last === undefined) this.#remember();
    const { caret, leftOver } = type(this.board.cells, this.#caret, text, this.#game);
    this.#caret = caret;
    // A composition also ends when the user taps elsewhere, and the focus must then go there.
    if (field === document.activeElement) this.#fields[this.#cursor].focus();
    this.#changed(leftOver);
  }
}
