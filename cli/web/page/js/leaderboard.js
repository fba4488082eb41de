import { count, html, link, note, number } from "../../shared/dom.js";
import { get } from "./api.js";
import { rulesHeading } from "./rules-heading.js";
import { table } from "./table.js";

const maxPlayers = 10;
const maxUnfolded = 100;

// leaderboard returns elements that rank the players of the rounds that a filter chooses. Each
// set of rules has its own table, as their points are on different scales.
export async function leaderboard(filter, signal) {
  const { players, rankings } = await get("players", { ...filter, limit: maxUnfolded }, signal);
  if (players.length === 0) {
    return [note("There are no rounds to rank. ", link("#play", "Play one"), ".")];
  }
  return rankings.flatMap(({ rules, player_count: total }) => [
    rulesHeading(rules),
    ...ranking(players.filter((player) => player.rules === rules), total),
  ]);
}

function ranking(players, total) {
  const parts = [standings(players.slice(0, maxPlayers))];
  const rest = players.slice(maxPlayers);
  if (rest.length > 0) {
    const summary = html("summary", {}, `Show ${count(rest.length, "more player")}`);
    parts.push(html("details", {}, summary, standings(rest)));
  }
  if (total > players.length) {
    parts.push(note(`These are the best ${number(players.length)} of ${count(total, "player")}.`));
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
