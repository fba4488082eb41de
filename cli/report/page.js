// Shows one board at a time, and draws the path of the chosen word. The choice is kept in the
// address, so that it survives a reload. Without this script the page shows every board in turn,
// with its shading and words but no paths.

import { Choice } from "../internal/pages/assets/choice.js";
import { html } from "../internal/pages/assets/dom.js";
import { showWord } from "../internal/pages/assets/path.js";
import { replaceAddress } from "../internal/pages/assets/replace-address.js";
import { Spelling } from "../internal/pages/assets/spelling.js";
import { WordList } from "../internal/pages/assets/words.js";

const boards = [...document.querySelectorAll(".board")];

// The word that is chosen on each board that has been shown.
const chosenWords = new Map();

function remember(board) {
  const choice = new URLSearchParams({ solve: board.dataset.solve });
  if (chosenWords.get(board)) choice.set("word", chosenWords.get(board));
  replaceAddress(`#${choice}`);
}

// listWords replaces a board's plain list of words with one that can be searched.
function listWords(board, chosen) {
  const container = board.querySelector(".words");
  if (!container) return;
  const entries = [...container.children].map(({ textContent, dataset }) => ({
    word: textContent,
    points: Number(dataset.points),
    path: dataset.path.split(" ").filter(Boolean).map(Number),
    definition: dataset.definition,
  }));
  const table = document.querySelectorAll(".spelling")[board.dataset.spelling].dataset.table;
  const spelling = new Spelling(JSON.parse(table));
  const figure = board.querySelector("figure");
  const list = new WordList(container, (entry, byUser) => {
    chosenWords.set(board, entry?.word);
    if (figure) {
      showWord(figure, entry, spelling);
      figure.querySelector(".definition").textContent = entry?.definition ?? "";
    }
    if (byUser) remember(board);
  });
  const name = board.querySelector(".version").textContent;
  const judge = (typed) => verdictOn(board, spelling, name, spelling.spell(typed));
  list.show(entries, { chosen, spelling, list: name, judge });
}

// verdictOn says what the report can of a word that is not listed. It does not hold the dictionary,
// so it cannot tell a word with no path from one that is no word, and names the command that can.
function verdictOn(board, spelling, list, word) {
  const { minLength, tooShort, solve } = board.dataset;
  if (spelling.letters(word).length < minLength) return { word, reason: tooShort };
  const words = board.querySelector(".partial") ? "the words listed" : "this board’s words";
  const command = html("code", {}, `boggledb history show ${solve} --word`);
  const remark = [` is not among ${words} in `, html("bdi", {}, list), ". ", command, " says why."];
  return { word, remark };
}

function showBoard(board, word) {
  for (const other of boards) other.hidden = other !== board;
  if (!chosenWords.has(board)) listWords(board, word);
}

const tabList = document.querySelector(".tabs");
if (tabList) {
  tabList.hidden = false;
  const tabs = new Choice(tabList, "tab", (tab) => {
    const board = document.getElementById(tab.getAttribute("aria-controls"));
    showBoard(board);
    remember(board);
  });
  const saved = new URLSearchParams(location.hash.slice(1));
  const first = Math.max(
    0,
    boards.findIndex((board) => board.dataset.solve === saved.get("solve")),
  );
  tabs.mark(tabs.items[first]);
  showBoard(boards[first], saved.get("word"));
}
