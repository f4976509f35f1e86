import { afterAll, beforeAll, expect, test } from "vitest";
import { blitz, Caller } from "../support/caller.ts";
import { chessGame, type Message, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const DAY_MS = 86_400_000;
const turnsOf = (player: Player): Message[] | undefined => player.last("turns")?.turns;

/** Another socket of the player's, which watches no table. */
async function lookoutFor({ cookie }: Player): Promise<Player> {
  const lookout = await Object.assign(new Player(server), { cookie }).connect();
  await lookout.do("turns.watch");
  return lookout;
}

test("the turn goes to and fro with the mover's time, and ends with the game", async () => {
  const { white, black, table } = await chessGame(server, { clock: blitz });
  const [whites, blacks] = [await lookoutFor(white), await lookoutFor(black)];
  await eventually(() => turnsOf(whites)).toMatchObject([{ table }]);
  await eventually(() => turnsOf(blacks)).toEqual([]);
  await white.play(table, 1, "e4");
  await eventually(() => turnsOf(whites)).toEqual([]);
  await eventually(() => turnsOf(blacks)).toMatchObject([{ table }]);
  await black.play(table, 2, "e5");
  await eventually(() => turnsOf(whites)).toMatchObject([{ table }]);
  const left = turnsOf(whites)?.[0]?.left_ms;
  expect(left).toBeGreaterThan(blitz.initial_ms - 60_000);
  expect(left).toBeLessThanOrEqual(blitz.initial_ms);
  await black.do("table.resign", { table });
  await eventually(() => turnsOf(whites)).toEqual([]);
});

test("games that begin later are added, but no table that waits or is only watched", async () => {
  const [own, rival] = [await new Player(server).connect(), await new Player(server).connect()];
  await own.do("turns.watch");
  await own.create({ rules: "chess" });
  await own.watch((await chessGame(server)).table);
  const slow = await own.create({ rules: "chess", clock: { days: 3 } });
  await rival.join(slow);
  await own.play(slow, 1, "e4");
  await rival.play(slow, 2, "e5");
  const seats = [
    { side: 1, occupant: "ai", level: 1 },
    { side: 4, occupant: "me" },
  ];
  const cube = await own.create({ rules: "classic", sides: "14", seats });
  const left = () => Object.fromEntries(turnsOf(own)?.map((t) => [t.table, t.left_ms]) ?? []);
  await eventually(left).toEqual({ [slow]: expect.any(Number), [cube]: null });
  expect(left()[slow] / DAY_MS).toBeCloseTo(3);
});

test("each socket watches for itself", async () => {
  const { white, black, table } = await chessGame(server);
  const [first, second] = [await lookoutFor(black), await lookoutFor(black)];
  await second.do("turns.watch");
  for (const each of [first, second]) await eventually(() => turnsOf(each)).toEqual([]);
  await first.do("turns.unwatch");
  await white.play(table, 1, "e4");
  await eventually(() => turnsOf(second)).toEqual([{ table, left_ms: null }]);
  await first.do("ping");
  expect(turnsOf(first)).toEqual([]);
  second.socket.close();
  await eventually(() => second.closeCode).toBeDefined();
  await first.do("turns.watch");
  await eventually(() => turnsOf(first)).toEqual([{ table, left_ms: null }]);
});

test("a token that may only chat is told of no games", async () => {
  const { headers } = await (await new Caller(server).register("Chatty")).withToken("chat");
  const socket = await new Player(server).open(headers);
  expect((await socket.send("turns.watch")).code).toBe("not-allowed");
});
