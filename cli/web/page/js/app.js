// Starts the page, and shows the screen that the address names.

import { addressOf, readAddress } from "./address.js";
import { get } from "./api.js";
import { forgetGames } from "./game.js";
import { HistoryScreen } from "./history.js";
import { PlayScreen } from "./play-screen.js";
import { RecordedScreen } from "./recorded.js";
import { SolveScreen } from "./solve.js";
import { Status } from "./status.js";
import { WordsScreen } from "./words-screen.js";

// Each screen is a class with a method enter(params, options, from). It is called whenever the user
// comes to the screen, with the parameters in the address, the latest answer of api/options, and the
// name of the screen that was on show before.
const screens = new Map([
  ["solve", { Screen: SolveScreen, link: "#solve", title: "Solve" }],
  ["play", { Screen: PlayScreen, link: "#play", title: "Play" }],
  ["history", { Screen: HistoryScreen, link: "#history", title: "History" }],
  ["recorded", { Screen: RecordedScreen, link: "#history", title: "A recorded solve" }],
  ["words", { Screen: WordsScreen, link: "#words", title: "Words" }],
]);
for (const [name, screen] of screens) {
  screen.section = document.getElementById(`${name}-screen`);
  screen.view = new screen.Screen(screen.section);
}

const status = new Status(document.getElementById("start-status"));
let options;
let shown;

// The options are read at each visit, so that a list imported meanwhile is on offer.
function route() {
  const { name, params } = readAddress();
  const entered = screens.has(name) ? name : "solve";
  const current = screens.get(entered);
  status.run("Loading…", async (signal) => {
    try {
      options = await get("options", {}, signal);
      forgetGames();
    } catch (error) {
      // With the last options the screen can still follow the address, and report its own failure.
      if (signal.aborted || !options) throw error;
    }
    for (const screen of screens.values()) screen.section.hidden = screen !== current;
    for (const link of document.querySelectorAll(".masthead a")) {
      link.ariaCurrent = link.hash === current.link ? "page" : null;
    }
    document.title = `${current.title} · boggledb`;
    const from = shown;
    shown = entered;
    current.view.enter(params, options, from);
  });
}

const search = new URLSearchParams(location.search);
const round = search.get("round");
if (document.body.classList.contains("guest")) {
  // A guest has a round's code in place of the token, and may call only that round's routes.
  const { section, view } = screens.get("play");
  section.hidden = false;
  document.title = "Play · boggledb";
  view.enter({ round }, undefined);
} else {
  // By now the server has put any token in a cookie. It must not stay in an address that is shared.
  if (search.has("token") || round) {
    const hash = round ? addressOf("play", { round }) : location.hash;
    history.replaceState(null, "", location.pathname + hash);
  }
  addEventListener("hashchange", route);
  route();
}
