// The first test plays the games that the others look for.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, whiteWins } from "../support/caller.ts";
import { type Message, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
const anyone = new Caller(server);
const ann = new Caller(server);
const names = new Map<string, string>();

beforeAll(() => server.start());
afterAll(() => server.remove());

test("a row of the history names the AI's level", async () => {
  const own = await (await ann.register("Ann")).player();
  const bob = await (await new Caller(server).register("Bob")).player();
  const stranger = await new Player(server).connect();
  const listed = true;
  names.set(await whiteWins(own, bob, { listed }), "won");
  names.set(await whiteWins(bob, own, { listed }), "lost");
  names.set(await whiteWins(own, stranger, { listed }), "other");
  names.set(await whiteWins(own, bob, { listed: false }), "private");

  const table = await own.create({ rules: "chess", listed });
  await bob.join(table);
  await own.play(table, 1, "e4");
  const { seq } = await bob.play(table, 2, "e5");
  for (const each of [own, bob]) await each.do("table.offer", { table, seq, offer: "stop" });
  names.set(table, "drawn");

  const seats = [
    { side: 1, occupant: "me" },
    { side: 2, occupant: "ai", level: 2 },
  ];
  const solo = await own.create({ rules: "chess", listed, seats });
  await own.play(solo, 1, "e4");
  await eventually(() => own.notation(solo).length).toBe(2);
  await own.do("table.resign", { table: solo });
  names.set(solo, "ai");
  const { games } = await anyone.ok("GET /players/Ann/games");
  expect(games[0].seats[1].occupant).toMatchObject({ level: 2 });
});

async function found(query: string, viewer = anyone): Promise<string> {
  const { games } = await viewer.ok(`GET /players/Ann/games?${query}`);
  return games.map((game: Message) => names.get(game.table)).join(" ");
}

test("games are filtered by rival, result and the AI's level, and by several at once", async () => {
  expect(await found("rival=bob")).toBe("drawn lost won");
  expect(await found("result=win")).toBe("other won");
  expect(await found("result=loss")).toBe("ai lost");
  expect(await found("result=draw")).toBe("drawn");
  for (const level of [0, 2]) expect(await found(`ai=${level}`)).toBe("ai");
  expect(await found("rival=Bob&result=win&rules=chess")).toBe("won");
  expect(await found("rival=Bob&result=win", ann)).toBe("private won");
  for (const none of ["ai=3", "rival=Ann", "rival=Nobody", "rules=classic&result=win"]) {
    expect(await found(none), none).toBe("");
  }
  for (const bad of ["result=won", "ai=9", "since=yesterday", "until=-1", "rival=%00"]) {
    expect(await anyone.refusal(`GET /players/Ann/games?${bad}`), bad).toBe("malformed-request");
  }
});

test("a span of time includes its start and not its end", async () => {
  const { games } = await anyone.ok("GET /players/Ann/games?rival=Bob");
  const [drawn, lost] = games.map((game: Message) => game.finished_at);
  expect(await found(`since=${lost}&until=${drawn}`)).toBe("other lost");
});

test("the link to a PGN's next page keeps the filters", async () => {
  const results: string[] = [];
  for (let query: string | undefined = "?rival=Bob&limit=1"; query; ) {
    const { text, headers } = await anyone.call(`GET /players/Ann/games.pgn${query}`);
    results.push(
      ...[...text.matchAll(/\[White "(.*)"]\n\[Black "(.*)"]/g)].map((m) => `${m[1]}-${m[2]}`),
    );
    query = /<(.*)>/.exec(String(headers.link))?.[1];
  }
  expect(results).toEqual(["Ann-Bob", "Bob-Ann", "Ann-Bob"]);
});
