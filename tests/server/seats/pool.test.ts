import { afterAll, beforeAll, expect, test } from "vitest";
import { chessGame, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { aiSeats, ME } from "./fixtures.ts";

// One thread, which a game with no clock keeps for longer than any test waits.
const server = new Server([
  ...["--ai-threads", "1", "--ai-think-ms", "600000", "--ai-tables", "4"],
  ...["--ai-book", "none", "--log-level", "debug"],
]);
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Player(server).connect();
const strongest = (sides: string) => aiSeats(sides, { level: 8 });
const BLACK = { ...ME, side: 2 };

test("while a search holds the only thread, people move and an AI with a short clock does too", async () => {
  const patient = await guest();
  const slow = await patient.create({ rules: "chess", seats: [...strongest("1"), BLACK] });
  const { white, table } = await chessGame(server);
  await white.play(table, 1, "e4");
  expect(patient.notation(slow)).toEqual([]);

  const hasty = await guest();
  const clock = { initial_ms: 8000, increment_ms: 0 };
  const quick = await hasty.create({ rules: "chess", clock, seats: [...strongest("1"), BLACK] });
  await eventually(() => hasty.notation(quick)).toHaveLength(1);
  expect(hasty.last("table.update")?.status).toBe("playing");
  expect(await server.metric('engine_fallbacks_total{cause="short-clock"}')).toBe(1);
  expect(server.log).toContain(`searched engine='built-in-reserve' table='${quick}'`);
  expect(
    await server.metric('hurried_thoughts_total{engine="built-in-reserve",purpose="move"}'),
  ).toBe(1);
  await hasty.do("table.abort", { table: quick });
  await patient.do("table.abort", { table: slow });
});

test("games between AIs are bounded for a host and for the server, however their seats fill", async () => {
  const [host, other] = [await guest(), await guest()];
  const start = (player: Player) =>
    player.send("table.create", { rules: "chess", seats: strongest("12") });
  const started = await Promise.all([1, 2, 3, 4].map(() => start(host)));
  expect(started.map(({ type }) => type)).toEqual(["ack", "ack", "ack", "error"]);
  expect(started[3]?.message).toContain("3 games between AIs");

  const table = await host.create({ rules: "chess", seats: [] });
  const filled = await Promise.all(
    [1, 2].map((side) => host.send("table.seat-ai", { table, side })),
  );
  expect(filled.map(({ code }) => code)).toEqual([undefined, "limit-reached"]);

  const fourth = await start(other);
  expect((await start(other)).message).toContain("no room for another game between AIs");
  await other.create({ rules: "chess", seats: [ME, ...aiSeats("2")] });
  expect(await host.send("table.close", { table: fourth.table })).toMatchObject({
    code: "not-host",
  });
  await other.do("table.close", { table: fourth.table });
  for (const each of started.slice(0, 3)) await host.do("table.close", { table: each.table });
  await eventually(() => server.metric("thinking_seats")).toBe(0);
});

test("in a game between AIs even the side that is ahead claims a draw", async () => {
  const host = await guest();
  const position = "7k/8/8/8/8/8/8/KQ6 w - - 100 80";
  const table = await host.create({ rules: "chess", position, seats: aiSeats("12", { level: 1 }) });
  await eventually(() => host.log(table).at(-1)?.outcome?.reason).toBe("fifty-move");
  expect(host.notation(table)).toEqual(["claim"]);
});

test("a host can stop a game that only AIs still play, and the people in it keep their places", async () => {
  const host = await guest();
  const table = await host.create({
    rules: "asgard",
    rounds: 500,
    seats: [ME, ...aiSeats("23456", { level: 1 })],
  });
  expect(await host.send("table.close", { table })).toMatchObject({ code: "already-started" });
  await host.do("table.resign", { table });
  await host.do("table.close", { table });
  await eventually(() => host.log(table).at(-1)?.outcome?.places[0]).toBe(6);
  expect(host.notation(table).at(-1)).toBe("stop");
});
