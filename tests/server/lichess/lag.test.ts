import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import { eventually, Server } from "../support/server.ts";
import { gameBetween, type Program, program } from "./fixtures.ts";

const proxy = "127.0.0.2";
const server = new Server(["--behind-proxy", "--proxy", proxy]);
let robo: Program;
let ada: Program;

beforeAll(async () => {
  await server.start();
  robo = await program(server, "Robo", "bot");
  ada = await program(server, "Ada", "board");
});
afterAll(() => server.remove());

/** The lag of a bot's move from `address`, which names this round trip and took longer still. */
async function lagOf(address: string, roundTripMs: number, thoughtMs: number) {
  const { id, play } = await gameBetween(robo, ada, { "clock.limit": 60, "clock.increment": 0 });
  await play("e2e4 e7e5");
  const watcher = await ada.owner.player();
  const spent = async () => {
    await watcher.watch(id);
    return 60_000 - watcher.last("table.update")?.clocks_ms[0];
  };
  await eventually(spent).toBeGreaterThan(thoughtMs);

  const mover = new Caller(server, address);
  mover.headers = {
    ...robo.api.headers,
    "x-forwarded-for": "192.0.2.1",
    "x-forwarded-rtt": String(1000 * roundTripMs),
  };
  await mover.ok(`POST /api/bot/game/${id}/move/g1f3`);
  const lag = () => watcher.log(id).find((event) => event.action === "g1f3")?.lag;
  await eventually(lag).toBeDefined();
  return lag();
}

test("a bot is refunded the round trip that the proxy has measured", async () => {
  expect((await lagOf(proxy, 250, 300)).refund_ms).toBe(250);
});

test("a bot's refund ends at the quota that a browser has", async () => {
  expect(await lagOf(proxy, 60_000, 1300)).toEqual({ refund_ms: 3 * 390, quota_ms: 390 });
});

test("a bot's own word about its round trip counts for nothing", async () => {
  expect((await lagOf("127.0.0.1", 60_000, 1300)).refund_ms).toBeLessThan(3 * 390);
});
