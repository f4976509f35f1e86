// A bot for chess and cube chess. It accepts every challenge, and needs only Node 22 or later:
//   SIXFOLD_TOKEN=... node random_bot.mjs http://127.0.0.1:8080
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

const [server, token] = [process.argv[2], process.env.SIXFOLD_TOKEN];
if (!server || !token) throw new Error("give the server's address, and set SIXFOLD_TOKEN");

/** Your bot goes here. The state also has the `position`, the `moves` and the `seats`. */
const choose = ({ legal }) => legal[Math.floor(Math.random() * legal.length)];
const report = (error) => console.error(error.message);

async function call(method, path) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(new URL(path, server), { method, headers });
  if (response.ok) return method === "GET" ? response.body : response.json();
  const { status } = response;
  throw Object.assign(new Error(`${path}: ${status} ${await response.text()}`), { status });
}

/** Hands each line of a stream to `handle`, and reconnects until that returns true. */
async function follow(path, handle) {
  for (; ; await sleep(1000)) {
    let input;
    try {
      input = Readable.fromWeb(await call("GET", path)).on("error", () => {});
      for await (const line of createInterface({ input })) {
        if (line && (await handle(JSON.parse(line)))) return;
      }
    } catch (error) {
      if ([401, 403].includes(error.status)) throw error;
      report(error);
      input?.destroy();
    }
  }
}

async function takeTurn(id, line) {
  const state = line.state ?? line;
  if (state.legal?.length > 0) {
    const action = encodeURIComponent(choose(state));
    await call("POST", `/api/bot/game/${id}/move/${action}?ply=${state.ply}`);
  }
  return state.type === "gameState" && state.status !== "started";
}

const games = new Set();
await follow("/api/stream/event", async ({ type, challenge, game }) => {
  if (type === "challenge" && challenge.direction === "in") {
    await call("POST", `/api/challenge/${challenge.id}/accept`).catch(report);
  } else if (type === "gameStart" && !games.has(game.id)) {
    games.add(game.id);
    follow(`/api/bot/game/stream/${game.id}`, (line) => takeTurn(game.id, line));
  } else if (type === "gameFinish") {
    games.delete(game.id);
    console.log(`${game.id} is over: ${game.status.name}`);
  }
});
