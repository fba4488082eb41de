// A Choice lets the user choose one of a container's tabs or options, with the pointer or the arrow
// keys. The items share one stop for the Tab key, as the ARIA patterns for both ask.

export class Choice {
  #container;
  #selector;
  #onChoose;

  // onChoose is told of each item that the user chooses.
  constructor(container, role, onChoose) {
    this.#container = container;
    this.#selector = `[role=${role}]`;
    this.#onChoose = onChoose;
    container.addEventListener("click", (event) => {
      const item = event.target.closest(this.#selector);
      if (item) this.moveTo(item);
    });
    container.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const item = destination(this.items, event.target, event.key);
      if (!item) return;
      event.preventDefault();
      this.moveTo(item);
    });
  }

  get items() {
    return [...this.#container.querySelectorAll(this.#selector)];
  }

  // mark shows an item as the chosen one, or none if it is undefined.
  mark(chosen) {
    const items = this.items;
    for (const item of items) {
      item.setAttribute("aria-selected", item === chosen);
      item.tabIndex = item === (chosen ?? items[0]) ? 0 : -1;
    }
  }

  // moveTo chooses an item as the user would.
  moveTo(item) {
    this.mark(item);
    item.focus({ preventScroll: true });
    item.scrollIntoView({ block: "nearest" });
    this.#onChoose(item);
  }
}

// destination returns the item that a key leads to, or undefined for a key that does not move.
function destination(items, current, key) {
  const index = items.indexOf(current);
  if (index < 0) return undefined;
  const right = getComputedStyle(current).direction === "rtl" ? -1 : 1;
  switch (key) {
    case "ArrowRight":
      return items[index + right] ?? current;
    case "ArrowLeft":
      return items[index - right] ?? current;
    case "ArrowDown":
      return nearestOnNextLine(items, index, 1) ?? current;
    case "ArrowUp":
      return nearestOnNextLine(items, index, -1) ?? current;
    case "Home":
      return items[0];
    case "End":
      return items.at(-1);
    case " ":
    case "Enter":
      return current;
    default:
      return undefined;
  }
}

// nearestOnNextLine finds the item below (direction 1) or above (-1) another, as they are wrapped.
function nearestOnNextLine(items, index, direction) {
  const middle = (box) => box.left + box.width / 2;
  const origin = items[index].getBoundingClientRect();
  let nearest;
  for (let i = index + direction; items[i]; i += direction) {
    const box = items[i].getBoundingClientRect();
    if (box.top === origin.top) continue;
    if (nearest && box.top !== nearest.top) break;
    const distance = Math.abs(middle(box) - middle(origin));
    if (!nearest || distance < nearest.distance) {
      nearest = { item: items[i], top: box.top, distance };
    }
  }
  return nearest?.item;
}
