// Without this script the page shows every board in turn, with its shading and words but no paths.

const discRadius = 29;

function shape(parent, name, attributes) {
  const element = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

function centreOf(cell) {
  const { e: x, f: y } = cell.transform.baseVal.getItem(0).matrix;
  return { x, y };
}

// drawStep draws an arrow between two cells. It keeps to its right if the path also comes back.
function drawStep(layer, from, to, twoWay) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - discRadius + 1;
  const arrow = shape(layer, "g", {
    transform: `translate(${from.x} ${from.y}) rotate(${angle}) translate(0 ${twoWay ? 9 : 0})`,
  });
  shape(arrow, "line", { class: "step", x2: tip - 10 });
  shape(arrow, "path", { class: "head", d: `M${tip} 0l-14 -8v16z` });
}

// drawStop marks a cell with its places in the path, counted from 1.
function drawStop(layer, cell, places) {
  const stop = shape(layer, "g", { class: "stop", transform: cell.getAttribute("transform") });
  shape(stop, "circle", { class: "disc", r: discRadius });
  stop.append(cell.querySelector(".letter").cloneNode(true));

  const label = places.length > 4 ? `${places.slice(0, 3)}…` : `${places}`;
  const width = 11 + 6 * label.length;
  shape(stop, "rect", { class: "badge", x: -16 - width / 2, y: -41.5, width, height: 17, rx: 8.5 });
  shape(stop, "text", { class: "order", x: -16, y: -33 }).textContent = label;
}

function drawPath(layer, cells, path) {
  layer.replaceChildren();
  const steps = path.slice(1).map((to, i) => [path[i], to]);
  for (const [from, to] of steps) {
    const twoWay = steps.some(([a, b]) => a === to && b === from);
    drawStep(layer, centreOf(cells[from]), centreOf(cells[to]), twoWay);
  }
  for (const index of new Set(path)) {
    drawStop(layer, cells[index], path.flatMap((other, i) => other === index ? [i + 1] : []));
  }
}

function showWord(board, option) {
  const layer = board.querySelector(".trace");
  if (!layer) return;
  const path = option.dataset.path.split(" ").filter(Boolean).map(Number);
  const cols = Number(board.dataset.cols);
  drawPath(layer, board.querySelectorAll(".cell"), path);
  board.querySelector(".chosen").textContent = option.textContent;
  board.querySelector(".worth").textContent = option.parentElement.dataset.worth + (path.length ? "" : ", not traced");
  board.querySelector(".route").textContent =
    path.map((index) => `row ${Math.floor(index / cols) + 1} column ${index % cols + 1}`).join(", ");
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
    if (!nearest || distance < nearest.distance) nearest = { item: items[i], top: box.top, distance };
  }
  return nearest?.item;
}

// destination returns the item that a key leads to, or nothing for a key that is not for moving.
function destination(items, current, key) {
  const index = items.indexOf(current);
  switch (key) {
    case "ArrowRight": return items[index + 1] ?? current;
    case "ArrowLeft": return items[index - 1] ?? current;
    case "ArrowDown": return nearestOnNextLine(items, index, 1) ?? current;
    case "ArrowUp": return nearestOnNextLine(items, index, -1) ?? current;
    case "Home": return items[0];
    case "End": return items.at(-1);
    case " ": return current;
  }
}

// typeAhead returns a function that takes keys in turn and finds the next item starting with them.
function typeAhead(items) {
  const pause = 800;
  let prefix = "";
  let lastTime = -pause;
  return (current, event) => {
    if (!/^\p{L}$/u.test(event.key)) {
      prefix = "";
      return undefined;
    }
    if (event.timeStamp - lastTime > pause) prefix = "";
    const start = items.indexOf(current) + (prefix ? 0 : 1);
    prefix += event.key.toUpperCase();
    lastTime = event.timeStamp;
    return [...items.slice(start), ...items.slice(0, start)].find((item) => item.textContent.startsWith(prefix));
  };
}

// chooseOne makes the items with a role into one stop for Tab, of which one is always chosen.
function chooseOne(container, role, onChoose) {
  const items = [...container.querySelectorAll(`[role=${role}]`)];
  if (items.length === 0) return;
  const search = typeAhead(items);
  let current = items[0];

  function mark(item, chosen) {
    item.setAttribute("aria-selected", chosen);
    item.tabIndex = chosen ? 0 : -1;
  }
  function choose(item) {
    mark(current, false);
    mark(item, true);
    current = item;
    onChoose(item);
  }
  function moveTo(item) {
    choose(item);
    item.focus({ preventScroll: true });
    item.scrollIntoView({ block: "nearest" });
  }

  for (const item of items) mark(item, false);
  choose(current);
  container.addEventListener("click", (event) => {
    const item = event.target.closest(`[role=${role}]`);
    if (item) moveTo(item);
  });
  container.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const item = search(current, event) ?? destination(items, current, event.key);
    if (!item) return;
    event.preventDefault();
    moveTo(item);
  });
}

const boards = document.querySelectorAll(".board");
for (const board of boards) chooseOne(board, "option", (option) => showWord(board, option));

const tabs = document.querySelector(".tabs");
if (tabs) {
  tabs.hidden = false;
  chooseOne(tabs, "tab", (tab) => {
    for (const board of boards) board.hidden = board.id !== tab.getAttribute("aria-controls");
  });
}
