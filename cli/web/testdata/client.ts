// Calls the server with the types that openapi-typescript generates from its document.

import type { paths } from "./api.js";

declare const process: { argv: string[] };

type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Answer<Operation> = Operation extends { responses: { 200: infer Ok } } ? Json<Ok> : never;
type Body<Operation> = Operation extends { requestBody: infer Request } ? Json<Request> : never;
type Query<Operation> = Operation extends { parameters: { query?: infer Q } } ? Q : never;

async function call<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(process.argv[2] + path, init);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function post<P extends keyof paths>(path: P, body: Body<paths[P]["post"]>) {
  return call<Answer<paths[P]["post"]>>(path, { method: "POST", body: JSON.stringify(body) });
}

function get<P extends keyof paths>(path: P, query: Query<paths[P]["get"]>) {
  const pairs = Object.entries(query ?? {}).map(([name, value]) => [name, String(value)]);
  return call<Answer<paths[P]["get"]>>(`${path}?${new URLSearchParams(pairs)}`);
}

// These are never run. The compiler fails if it accepts any of them.
export async function mistakes() {
  // @ts-expect-error: there is no such field
  await post("/api/solve", { board: "CA/TS", recrod: false });
  // @ts-expect-error: the board is required
  await post("/api/check", { word: "cat" });
  // @ts-expect-error: a limit is a number
  await get("/api/history", { limit: "1" });
  // @ts-expect-error: a board may have no longest word
  (await post("/api/solve", { board: "CA/TS" })).longest_word.length;
}

const solve = await post("/api/solve", { board: "CA/TS", rules: "boggle", tag: "typed" });
const path: number[][] | undefined = solve.paths?.CATS;
const check = await post("/api/check", { board: solve.board, path });
const round = await post("/api/rounds", {
  board: solve.board,
  players: [{ player: "Ann", words: ["cat", "dog"] }],
});
const history = await get("/api/history", { tag: "typed", limit: 1 });
console.log(solve.score, check.word, round.players[0].rejected[0], history.solves[0].board);
