import { createECDH, randomBytes } from "node:crypto";
import type { Site } from "./site.ts";
import { repeat } from "./stopwatch.ts";

const READS = [
  "GET /api/v1/puzzles (grows)",
  "GET /api/v1/puzzles/themes",
  "GET /api/v1/puzzles/next?game=chess",
  "GET /api/v1/puzzles/next?game=chess&theme=fork",
  "GET /api/v1/players",
  "GET /api/v1/players?name=ab (grows)",
  "GET /api/v1/players/{player}/ladders (grows)",
  "GET /api/v1/players/{player}/ratings (grows)",
  "GET /api/v1/players/{player}/games?rival=Robot&result=loss (grows)",
  "GET /api/v1/account/follows (grows)",
  "GET /api/v1/account/push",
  "GET /api/v1/board.png?moves=e4,e5",
  "GET /api/v1/board.png?rules=classic",
];

export async function comingBack(site: Site) {
  const { veteran, bot } = site;
  for (const route of READS) await repeat(() => veteran.call(route, { player: "Veteran" }));
  await repeat(async () => {
    await veteran.send("turns.watch (grows)");
    await veteran.send("turns.unwatch (grows)");
  });

  for (const _ of [1, 2, 3]) {
    const puzzle = (await veteran.call("GET /api/v1/puzzles/next?game=cube")).puzzle.id;
    await veteran.call("GET /api/v1/puzzles/{puzzle}", { puzzle });
    const body = { moves: [], give_up: true };
    await veteran.call("POST /api/v1/puzzles/{puzzle}/attempt", { puzzle, body });
    await veteran.call("PUT /api/v1/account/follows/{player} (grows)", { player: "Robot" });
    await veteran.call("DELETE /api/v1/account/follows/{player}", { player: "Robot" });
    const actions = "e4 e5 Bc4 Nc6 Qh5 Nf6 d3 a6".split(" ");
    const { table } = await site.play([veteran, bot], { actions, listed: true });
    await veteran.call("GET /api/v1/tables/{table}/board.png", { table });
    await veteran.call("GET /t/{table}", { table });
    await bot.send("table.resign", { table });
    await veteran.call("GET /api/v1/tables/{table}/result", { table });
    await veteran.call("POST /api/v1/puzzles/search?game=chess");
  }

  // Nothing happens to this guest, so nothing is ever sent to that address.
  const idle = Object.assign(await site.guest(), { stopwatch: site.stopwatch });
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  await repeat(async () => {
    const body = { endpoint: "https://push.invalid/a", keys };
    await idle.call("PUT /api/v1/account/push", { body });
    await idle.call("DELETE /api/v1/account/push");
  });
}
