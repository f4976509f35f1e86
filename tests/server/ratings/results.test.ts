import { spawn } from "node:child_process";
import { once } from "node:events";
import { Chess } from "chess.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { blitz, Caller, unexercised, whiteWins } from "../support/caller.ts";
import { type Message, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const anyone = new Caller(server);
const member = async (name: string) => (await new Caller(server).register(name)).player();
const ratingsOf = async (name: string) => (await anyone.ok(`GET /players/${name}`)).ratings;
const changesAt = async (table: string) =>
  (await anyone.ok(`GET /tables/${table}/result`)).seats.map((seat: Message) => seat.rating);

test("a rated game changes the ratings of its rules and speed, and a casual one none", async () => {
  const [ann, bob] = [await member("Ann"), await member("Bob")];
  const table = await whiteWins(ann, bob, { rated: true });
  expect(await anyone.ok(`GET /tables/${table}/result`)).toMatchObject({
    rated: true,
    speed: "blitz",
    clock: blitz,
    reason: "resignation",
    finished_at: ann.log(table).at(-1)?.at,
    seats: [
      { place: 1, rating: { before: 1500, after: 1662, provisional: true } },
      { place: 2, rating: { before: 1500, after: 1338, provisional: true } },
    ],
  });
  expect(await changesAt(await whiteWins(ann, bob))).toEqual([null, null]);
  await whiteWins(bob, ann, { rated: true, clock: { days: 3 } });

  expect(await anyone.ok(`GET /players/${ann.account.id}`)).toMatchObject({
    account: { name: "Ann" },
    games: 3,
    wins: 2,
    draws: 0,
    ratings: [
      { speed: "blitz", rating: 1662, deviation: 290, games: 1 },
      { speed: "correspondence", rating: 1338, games: 1 },
    ],
  });
});

test("a leaderboard has the best first, and the provisional last", async () => {
  const names = async (query: string) =>
    (await anyone.ok(`GET /leaderboards${query}`)).leaderboards.map((board: Message) =>
      board.leaders.map((leader: Message) => leader.account.name),
    );
  const rules = encodeURIComponent((await ratingsOf("Ann"))[0].rules);
  expect(await names("?limit=1")).toEqual([["Ann"], ["Bob"]]);
  expect(await names(`?rules=${rules}&speed=blitz`)).toEqual([["Ann", "Bob"]]);
  expect(await names("?rules=none")).toEqual([]);
  server.sql("update ratings set provisional = false where rating < 1500");
  expect(await names("?speed=blitz")).toEqual([["Bob", "Ann"]]);
});

test("a six-seat game is rated pairwise by place", async () => {
  const players = await Promise.all([1, 2, 3, 4, 5, 6].map((side) => member(`Side${side}`)));
  const [host, ...others] = players as [Player, ...Player[]];
  const table = await host.create({ rules: "classic", clock: blitz, rated: true });
  for (const other of others) await other.join(table);
  for (const other of others.toReversed()) await other.do("table.resign", { table });

  const after = (await changesAt(table)).map((change: Message) => change.after - 1500);
  expect(after).toEqual([361, 216, 72, -72, -216, -361]);
});

test("a live or closed table has no result, and a game with the AI has one", async () => {
  const guest = await new Player(server).connect();
  const closed = await guest.create({ rules: "chess" });
  expect(await anyone.refusal(`GET /tables/${closed}/result`)).toBe("not-found");
  await guest.do("table.close", { table: closed });
  expect(await anyone.refusal(`GET /tables/${closed}/result`)).toBe("not-found");

  const seats = [
    { side: 1, occupant: "me" },
    { side: 2, occupant: "ai", level: 2 },
  ];
  const table = await guest.create({ rules: "chess", seats });
  await guest.do("table.resign", { table });
  expect((await anyone.ok(`GET /players/${guest.account.id}/games`)).games).toMatchObject([
    { table, clock: null, seats: [{ place: 2 }, { occupant: { kind: "ai", level: 2 } }] },
  ]);
  await anyone.ok(`GET /tables/${table}/game.json`);
});

test("history comes in pages, and shows an unlisted table only to its players", async () => {
  const cat = await new Caller(server).register("Cat");
  const [white, black] = [await cat.player(), await member("Dan")];
  const tables: string[] = [];
  for (const listed of [true, true, false, true, true]) {
    tables.unshift(await whiteWins(white, black, { listed }));
  }

  async function pages(viewer: Caller, query = "limit=2", before = ""): Promise<string[][]> {
    const { games, next } = await viewer.ok(`GET /players/dan/games?${query}${before}`);
    const rest = next ? await pages(viewer, query, `&before=${next}`) : [];
    return [games.map((game: Message) => game.table), ...rest];
  }
  const [a, b, unlisted, c, d] = tables;
  expect(await pages(cat)).toEqual([[a, b], [unlisted, c], [d]]);
  expect(await pages(anyone)).toEqual([
    [a, b],
    [c, d],
  ]);
  expect((await pages(await cat.withToken("read"))).flat()).toContain(unlisted);
  expect((await pages(await cat.withToken("play"))).flat()).not.toContain(unlisted);
  expect(await pages(anyone, "rules=classic%2F1")).toEqual([[]]);
  for (const query of [
    "limit=0",
    "limit=101",
    "before=x",
    `before=${"9".repeat(30)}`,
    "rules=%00",
  ]) {
    expect(await anyone.refusal(`GET /players/dan/games?${query}`)).toBe("malformed-request");
  }
});

test("PGN says whether a game was rated and how it was timed", async () => {
  const page = await anyone.call("GET /players/Ann/games.pgn?limit=2");
  const tags = page.text.split(/(?=\[Event )/).map((pgn) => {
    const game = new Chess();
    game.loadPgn(pgn);
    expect(game.history()).toEqual(["e4", "e5"]);
    return game.getHeaders();
  });
  expect(tags).toMatchObject([
    { Event: "Rated game", White: "Bob", Black: "Ann", Result: "1-0", TimeControl: "1/259200" },
    { Event: "Casual game", White: "Ann", TimeControl: "300+0" },
  ]);

  const next = /^<(.+)>; rel="next"$/.exec(String(page.headers.link))?.[1];
  const last = await anyone.call(`GET /players/Ann/games.pgn${next}`);
  const { games } = await anyone.ok(`GET /players/Ann/games${next}`);
  expect(last.text).toBe((await anyone.call(`GET /tables/${games[0].table}/game.pgn`)).text);
  expect(last.headers.link).toBeUndefined();
  expect((await anyone.call("GET /players/Side1/games.pgn")).text).toBe("");
});

/**
 * Plays two rated games with opposite results while a lock holds the first one's settlement half
 * done, breaks something, and expects each game to count once, in its order.
 */
async function settleAcross(name: string, crash: () => Promise<unknown>) {
  const [first, second] = [await member(`${name}1`), await member(`${name}2`)];
  const psql = spawn("psql", [server.databaseUrl, "-XAtq"]);
  try {
    psql.stdin.write("begin; lock ratings in share mode; select 'locked';\n");
    await once(psql.stdout, "data");
    const won = await whiteWins(first, second, { rated: true });
    const lost = await whiteWins(second, first, { rated: true });
    await eventually(() => server.sql("select count(*) from pg_locks where not granted")).toBe("1");
    expect(server.sql(`select count(*) from results where table_id = '${won}'`)).toBe("0");
    await crash();

    await eventually(() => anyone.refusal(`GET /tables/${lost}/result`)).toBeUndefined();
    expect((await changesAt(won))[0]).toMatchObject({ before: 1500, after: 1662 });
    expect((await changesAt(lost))[1]).toMatchObject({ before: 1662, after: 1433 });
    expect(await ratingsOf(`${name}1`)).toMatchObject([{ rating: 1433, games: 2 }]);
  } finally {
    psql.kill();
  }
}

async function killAndRestart() {
  await server.stop("SIGKILL");
  await server.start();
}

test("a rating changes once though the server is killed as it settles, and again later", async () => {
  await settleAcross("Killed", killAndRestart);
  const stored = () => server.sql("table ratings; table result_seats");
  const before = stored();
  await killAndRestart();
  expect(await ratingsOf("Killed1")).toMatchObject([{ rating: 1433, games: 2 }]);
  expect(stored()).toBe(before);
});

test("a rating changes once though the database crashes as it settles", () =>
  settleAcross("Crashed", () => server.crashDatabase()));

test("a damaged log does not hold up the results of other tables", async () => {
  server.sql(`insert into tables (id, status) values ('damaged', 'finished');
              insert into logs values ('damaged', '\\x0107')`);
  const table = await whiteWins(await member("Eve"), await member("Fay"));
  await anyone.ok(`GET /tables/${table}/result`);
  await eventually(() => server.log).toMatch(/a table cannot be settled table=.damaged/);
});

test("every operation on games has been exercised", () => {
  expect(unexercised("games")).toEqual([]);
});
