// Draws a word's path on the board of drawing.html. A path is a list of cell numbers, counted from
// 0 in reading order.

import { count, html, lettersOf, svg } from "./dom.js";

const discRadius = 29;

// showWord draws an entry's path on the drawing in a figure, and names the word in its caption.
// With no entry it clears both. The list's spelling, if given, says what a wildcard's letter is.
export function showWord(figure, entry, spelling) {
  const drawing = figure.querySelector(".drawing");
  const caption = figure.querySelector("figcaption");
  drawPath(drawing, entry?.path ?? [], entry?.word, spelling);
  caption.replaceChildren();
  if (!entry) return;
  const worth = count(entry.points, "point") + (entry.path.length > 0 ? "" : ", not traced");
  caption.append(
    html("bdi", { class: "chosen" }, entry.word),
    " ",
    html("span", { class: "worth" }, worth),
    " ",
    html("span", { class: "route screen-reader-only" }, describePath(drawing, entry.path)),
  );
}

// drawPath replaces the path on a drawing. With the word, a wildcard shows the letter it stands for.
export function drawPath(drawing, path, word = "", spelling = { letters: lettersOf }) {
  const cells = drawing.querySelectorAll(".cell");
  const steps = path.slice(1).map((to, i) => [path[i], to]);
  const arrows = steps.map(([from, to]) => {
    const comesBack = steps.some(([a, b]) => a === to && b === from);
    return arrow(centreOf(cells[from]), centreOf(cells[to]), comesBack);
  });
  const spelled =
    splitWord(
      word,
      path.map((index) => cells[index].dataset.tile),
      spelling,
    ) ?? [];
  const stops = [...new Set(path)].map((index) => {
    const visits = [...path.keys()].filter((i) => path[i] === index);
    return stop(
      cells[index],
      visits.map((i) => i + 1),
      new Set(visits.map((i) => spelled[i])),
    );
  });
  drawing.querySelector(".path").replaceChildren(...arrows, ...stops);
}

// describePath puts a path in words, for screen readers.
function describePath(drawing, path) {
  const cols = drawing.querySelector("[role=row]").childElementCount;
  return path.map((i) => `row ${Math.floor(i / cols) + 1} column ${(i % cols) + 1}`).join(", ");
}

// splitWord returns the part of a word that each tile spells, or undefined if they do not spell it.
function splitWord(word, [tile, ...rest], spelling) {
  if (tile === undefined) return word === "" ? [] : undefined;
  // Under some rules a bare Q spells either Q or QU.
  const choices = { "?": spelling.letters(word).slice(0, 1), Q: ["Q", "QU"] }[tile] ?? [tile];
  for (const part of choices.filter((choice) => word.startsWith(choice))) {
    const later = splitWord(word.slice(part.length), rest, spelling);
    if (later) return [part, ...later];
  }
  return undefined;
}

function centreOf(cell) {
  const { e: x, f: y } = cell.transform.baseVal.getItem(0).matrix;
  return { x, y };
}

// arrow joins two cells. It keeps to its right if the path also comes back the other way.
function arrow(from, to, comesBack) {
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - discRadius + 1;
  const transform = `translate(${from.x} ${from.y}) rotate(${angle}) translate(0 ${comesBack ? 9 : 0})`;
  return svg(
    "g",
    { transform },
    svg("line", { class: "step", x2: tip - 10 }),
    svg("path", { class: "head", d: `M${tip} 0l-14 -8v16z` }),
  );
}

// stop marks a cell with its places in the path, counted from 1, and with what it spells there.
function stop(cell, places, spellings) {
  const letter = cell.querySelector(".letter").cloneNode(true);
  if (cell.dataset.tile === "?" && !spellings.has(undefined)) {
    letter.textContent = [...spellings].join("");
    letter.dataset.length = Math.min(lettersOf(letter.textContent).length, 5);
    letter.classList.add("stands-in");
  }
  const order = places.length > 4 ? `${places.slice(0, 3)}…` : `${places}`;
  const width = 11 + 6 * order.length;
  return svg(
    "g",
    { class: "stop", transform: cell.getAttribute("transform") },
    svg("circle", { class: "disc", r: discRadius }),
    letter,
    svg("rect", { class: "badge", x: -14 - width / 2, y: -41.5, width, height: 17, rx: 8.5 }),
    svg("text", { class: "order", x: -14, y: -33 }, order),
  );
}
