import { count, html, link, note, number } from "../../shared/dom.js";
import { get } from "./api.js";
import { table } from "./table.js";

const maxPlayers = 10;

// leaderboard returns elements that rank the players of the rounds that a filter chooses. Each
// set of rules has its own table, as their points are on different scales.
export async function leaderboard(filter, signal) {
  const { players } = await get("players", filter, signal);
  if (players.length === 0) {
    return [note("There are no rounds to rank. ", link("#play", "Play one"), ".")];
  }
  return [...new Set(players.map(({ rules }) => rules))].flatMap((rules) => [
    html("h3", {}, html("bdi", {}, rules)),
    ...ranking(players.filter((player) => player.rules === rules)),
  ]);
}

function ranking(players) {
  const parts = [standings(players.slice(0, maxPlayers))];
  const rest = players.slice(maxPlayers);
  if (rest.length > 0) {
    const summary = html("summary", {}, `Show ${count(rest.length, "more player")}`);
    parts.push(html("details", {}, summary, standings(rest)));
  }
  return parts;
}

function standings(players) {
  const rows = players.map((player) => [
    html("bdi", {}, player.player),
    number(player.rounds),
    number(player.best_score),
    number(player.score),
  ]);
  return table(["Player", "Rounds", "Best", "Points"], rows);
}
