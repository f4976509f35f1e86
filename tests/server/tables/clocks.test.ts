import { afterAll, beforeAll, expect, test } from "vitest";
import { chessGame } from "../support/player.ts";
import { Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const COMMIT_MS = 500;

test("nobody pays for a slow commit of the rival's move", async () => {
  const clock = { initial_ms: 60_000, increment_ms: 0 };
  const { white, black, table } = await chessGame(server, { clock });
  server.sql(`
    create function dawdle() returns trigger language plpgsql
      as 'begin perform pg_sleep(${COMMIT_MS / 1000}); return new; end';
    create trigger dawdle before update on live_tables for each row
      when (new.id = '${table}' and new.last_seq % 2 = 1) execute function dawdle()`);
  for (const [move, reply] of [
    ["a3", "a6"],
    ["b3", "b6"],
    ["c3", "c6"],
  ] as const) {
    await white.play(table, 1, move);
    await black.play(table, 2, reply);
  }

  const steps = black.log(table).filter((event) => event.type === "stepped");
  const waited = steps[3]?.at - steps[2]?.at + (steps[5]?.at - steps[4]?.at);
  expect(clock.initial_ms - steps[5]?.clock_ms).toBeLessThanOrEqual(waited - 2 * COMMIT_MS);
});
