// A key means the latest version of its rules, and an id any version.
import { afterAll, beforeAll, expect, test } from "vitest";
import { program, seatAt } from "../lichess/fixtures.ts";
import { aiSeats, ME } from "../seats/fixtures.ts";
import { blitz, Caller } from "../support/caller.ts";
import { type Message, matched, Player, playToEnd } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const anyone = new Caller(server);
const guest = () => new Player(server).connect();
const keys = ["classic", "training", "asgard", "rubik", "hodge"];

test("hello lists only the latest rules, and a table can have either version", async () => {
  const player = await guest();
  const listed = player.last("hello")?.rules.filter((rules: Message) => rules.family === "cube");
  expect(listed.map((rules: Message) => rules.id)).toEqual(keys.map((key) => `${key}/2`));

  const created = async (rules: string) => player.log(await player.create({ rules }))[0];
  for (const { key, id, lineups } of listed) {
    expect(await created(key)).toMatchObject({ rules: id, ...lineups[0] });
    expect(await created(`${key}/1`)).toMatchObject({ rules: `${key}/1`, goal: 0 });
  }
  expect((await player.send("table.create", { rules: "classic/0" })).code).toBe("unknown-rules");
});

test("six seats play to a goal of the host's choice, which a crash and a rematch keep", async () => {
  const player = await guest();
  const seats = [ME, ...aiSeats("23456")];
  const table = await player.create({ rules: "classic", goal: 7, seats });
  await server.stop("SIGKILL");
  await server.start();
  await (await player.connect()).do("lobby.watch");
  await eventually(() => player.last("lobby")?.mine).toMatchObject([{ sides: "123456", goal: 7 }]);

  await player.watch(table);
  const outcome = await playToEnd(table, { 1: player });
  expect(outcome.reason).toBe("goal");
  expect(await anyone.ok(`GET /tables/${table}/game.json`)).toMatchObject({
    goal: 7,
    result: outcome,
  });
  expect((await anyone.ok(`GET /tables/${table}/result`)).reason).toBe("goal");

  const next = (await player.do("table.rematch", { table })).table;
  await player.watch(next);
  expect(player.log(next)[0]).toMatchObject({ rules: "classic/2", goal: 7 });
});

test("a goal can be left off, but not be out of range or in chess", async () => {
  const player = await guest();
  expect(player.log(await player.create({ rules: "classic", goal: 0 }))[0]?.goal).toBe(0);
  const text = JSON.stringify({ type: "table.create", id: "a", rules: "classic", goal: 10_000 });
  expect((await player.sendText(text, "a")).message).toContain("from 0 to 9999");
  const inChess = await player.send("table.create", { rules: "chess", goal: 5 });
  expect(inChess.code).toBe("invalid-setup");
});

test("each version has its own pool, ratings, leaderboard and history", async () => {
  const member = async (name: string) => (await new Caller(server).register(name)).player();
  const pairs = [
    { rules: "classic/1", people: [await member("Old1"), await member("Old2")] },
    { rules: "classic", people: [await member("New1"), await member("New2")] },
  ];
  const seek = { sides: "14", clock: blitz, rated: true, fill_after_s: 3600 };
  for (const turn of [0, 1]) {
    for (const { rules, people } of pairs) await people[turn]?.do("seek.start", { rules, ...seek });
  }
  for (const { people } of pairs) {
    const loser = people[1] as Player;
    const table = await matched(loser);
    await loser.do("table.resign", { table });
    await anyone.ok(`GET /tables/${table}/result`);
  }

  const leaders = async (rules: string) => {
    const { leaderboards } = await anyone.ok(`GET /leaderboards?rules=${rules}`);
    return leaderboards.map((it: Message) => [it.rules, it.leaders[0].account.name]);
  };
  expect(await leaders("classic%2F1")).toEqual([["classic/1", "Old1"]]);
  expect(await leaders("classic")).toEqual([["classic/2", "New1"]]);
  expect((await anyone.ok("GET /players/Old1")).ratings).toMatchObject([{ rules: "classic/1" }]);
  expect((await anyone.ok("GET /players/Old1/games?rules=classic")).games).toEqual([]);
  expect((await anyone.ok("GET /players/New1/games?rules=classic")).games).toHaveLength(1);

  const perfs = async (name: string) => (await anyone.ok(`GET /api/user/${name}`)).perfs;
  expect((await perfs("Old1"))["classic/1"].games).toBe(1);
  expect((await perfs("Old1")).classic).toBeUndefined();
  expect((await perfs("New1")).classic.games).toBe(1);
});

test("the Board API and analysis take an old id, and a goal", async () => {
  const ada = await program(server, "Ada", "board");
  const start = async (form: Message) =>
    (await seatAt(ada, (await ada.api.ok("POST /api/challenge/ai", form)).id)).full;
  expect(await start({ variant: "hodge/1" })).toMatchObject({ rules: "hodge/1", goal: 0 });
  expect(await start({ variant: "hodge", goal: 9 })).toMatchObject({ rules: "hodge/2", goal: 9 });

  await anyone.ok("POST /analysis", { rules: "rubik/1" });
  await anyone.ok("POST /analysis", { rules: "classic", sides: "135v246", goal: 9 });
  expect(await anyone.refusal("POST /analysis", { rules: "chess", goal: 9 })).toBe("refused");
});
