import { afterAll, beforeAll, expect, test } from "vitest";
import { chessGame, type Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { storedEvents } from "../support/stored_log.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

test("after a restart no clock runs while players pour back in, and then the absent pay", async () => {
  const clock = { initial_ms: 60_000, increment_ms: 0 };
  const games = await Promise.all(Array.from({ length: 90 }, () => chessGame(server, { clock })));
  const { white, black, table } = await chessGame(server, {
    clock: { ...clock, initial_ms: 1000 },
  });
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  await server.stop("SIGKILL");
  await server.start();

  // They take eight seconds, which is past the grace and all of White's time.
  const comeBack = async (player: Player, to: string, delayMs: number) => {
    await new Promise((due) => setTimeout(due, delayMs));
    await player.connect();
    await player.watch(to);
  };
  await Promise.all(
    games.flatMap((game, n) =>
      [game.white, game.black].map((it) => comeBack(it, game.table, 90 * n)),
    ),
  );
  const last = () => storedEvents(server, table).findLast(({ type }) => type === "stepped")?.action;
  expect(last()).toBe("e7e5");
  await eventually(last).toBe("timeout:1");
});
