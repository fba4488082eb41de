// A Drag lets the user pick a path on a drawing with a finger or the mouse: either by dragging
// through its cells and letting go, or by tapping them one by one and then the last again.
// Tapping an earlier cell of the path goes back to it.

import { cellSize } from "./board.js";

// A moving finger enters a cell only this near its centre, so that a diagonal misses the two cells
// whose corners it passes.
const reach = 0.42 * cellSize;

export class Drag {
  path = []; // cell numbers in reading order
  #stage;
  #listener;
  #pointer; // the ID of the pointer that is down, if any
  #finishOnRelease = false;
  #dragStart; // what the path becomes if the press turns out to be a drag, until it does

  // listener.onChange is told of each change to the path, and onFinish that the path is whole.
  constructor(stage, listener) {
    this.#stage = stage;
    this.#listener = listener;
    stage.addEventListener("pointerdown", (event) => this.#press(event));
    stage.addEventListener("pointermove", (event) => {
      if (event.pointerId !== this.#pointer) return;
      // A quick swipe can cross a whole cell between two events.
      const steps = event.getCoalescedEvents?.() ?? [];
      for (const step of [...steps, event]) this.#move(step);
    });
    stage.addEventListener("pointerup", (event) => this.#release(event));
    stage.addEventListener("pointercancel", () => {
      this.#pointer = undefined;
      this.#set([]);
    });
  }

  #press(event) {
    const cell = this.#cellAt(event, cellSize);
    if (cell === undefined || event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    this.#stage.setPointerCapture(event.pointerId);
    this.#pointer = event.pointerId;
    this.#finishOnRelease = cell === this.path.at(-1);
    // A drag starts a new word, unless it goes on from the last cell that was tapped.
    this.#dragStart = this.#finishOnRelease ? this.path : [cell];
    if (this.path.includes(cell)) this.#set(this.path.slice(0, this.path.indexOf(cell) + 1));
    else this.#set(this.#follows(cell) ? [...this.path, cell] : [cell]);
  }

  #move(event) {
    const cell = this.#cellAt(event, reach);
    if (cell === undefined || cell === this.path.at(-1)) return;
    if (this.#dragStart) this.#set(this.#dragStart);
    this.#dragStart = undefined;
    if (cell === this.path.at(-2)) {
      this.#set(this.path.slice(0, -1));
    } else if (this.#follows(cell)) {
      this.#finishOnRelease = true;
      this.#set([...this.path, cell]);
    }
  }

  #release(event) {
    if (event.pointerId !== this.#pointer) return;
    this.#pointer = undefined;
    if (!this.#finishOnRelease) return;
    // Going back to the first cell is a way to give up.
    if (this.path.length > 1) this.#listener.onFinish();
    else this.#set([]);
  }

  #set(path) {
    this.path = path;
    this.#listener.onChange();
  }

  get #cols() {
    return this.#stage.querySelector("[role=row]").childElementCount;
  }

  // follows reports whether a cell is unused and touches the end of the path. The server is the
  // judge of anything more that the rules ask.
  #follows(cell) {
    if (this.path.length === 0 || this.path.includes(cell)) return false;
    const last = this.path.at(-1);
    const cols = this.#cols;
    const rowsApart = Math.abs(Math.floor(cell / cols) - Math.floor(last / cols));
    return rowsApart <= 1 && Math.abs((cell % cols) - (last % cols)) <= 1;
  }

  // cellAt returns the cell under a pointer, if it is no hole and its centre is within a distance.
  #cellAt({ clientX, clientY }, distance) {
    const drawing = this.#stage.querySelector(".drawing");
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      drawing.getScreenCTM().inverse(),
    );
    const row = Math.floor(y / cellSize);
    const col = Math.floor(x / cellSize);
    const index = row * this.#cols + col;
    const tile = drawing.querySelectorAll(".cell")[index]?.dataset.tile;
    const near = Math.hypot(x - (col + 0.5) * cellSize, y - (row + 0.5) * cellSize) <= distance;
    return tile && tile !== "." && col >= 0 && col < this.#cols && near ? index : undefined;
  }
}
