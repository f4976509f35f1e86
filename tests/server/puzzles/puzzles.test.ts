import { Chess } from "chess.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { tracesOf } from "../accounts/traces.ts";
import { Caller, password, unexercised } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { giveUp, nextFor, progressOf, solutionOf, solve } from "./fixtures.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const guest = () => new Caller(server).asGuest();
const GAMES = ["chess", "cube"];

/** Plays from a position in which the caller moves second, and then has the rival resign. */
async function playFrom(own: Caller, terms: Message, sides: [number, number], actions: string) {
  const [rival, player] = [await (await guest()).player(), await own.player()];
  const table = await rival.create({ ...terms, seats: [{ side: sides[0], occupant: "me" }] });
  await player.join(table);
  for (const [ply, action] of actions.split(" ").entries()) {
    await (ply % 2 === 0 ? rival : player).play(table, sides[ply % 2] ?? 0, action);
  }
  await rival.do("table.resign", { table });
  await own.ok(`GET /tables/${table}/result`);
  return table;
}

const missMate = (own: Caller) => playFrom(own, { rules: "chess" }, [1, 2], "f3 e5 g4 a6 Bg2 a5");

test("everyone has the same daily puzzles, which follow their own day", async () => {
  const [ann, bob] = await Promise.all([guest(), guest()]);
  const dailies = async (caller: Caller, offset: number) =>
    (await caller.ok(`GET /puzzles?utc_offset=${offset}`)).games.map((each: Message) => each.daily);
  // Where it is noon, so that the day cannot end during the test.
  const noon = 720 - (Math.floor(Date.now() / 60_000) % 1440);
  const [own, others] = await Promise.all([dailies(ann, noon), dailies(bob, noon)]);
  expect(own).toEqual(others);
  const [west, east] = [await dailies(ann, -720), await dailies(ann, 720)];
  for (const index of [0, 1]) expect(west[index]).not.toBe(east[index]);

  await solve(server, ann, own[0]);
  await giveUp(ann, own[1]);
  expect((await ann.ok(`GET /puzzles?utc_offset=${noon}`)).games).toMatchObject([
    { game: "cube", daily_solved: true },
    { game: "chess", daily_solved: false },
  ]);
  const anyone = new Caller(server);
  expect(await anyone.ok(`GET /puzzles/${own[0]}`)).toMatchObject({ game: "cube", attempt: null });
  expect(await ann.refusal("GET /puzzles?utc_offset=900")).toBe("malformed-request");
});

test("the stream keeps to a solver's level, and moves on only after an attempt", async () => {
  for (const game of GAMES) {
    const solver = await guest();
    const seen = new Set<string>();
    const start = (await progressOf(solver, game)).rating;
    let rating = start;
    for (let count = 0; count < 5; count++) {
      const puzzle = await nextFor(solver, game);
      expect(await nextFor(solver, game)).toEqual(puzzle);
      expect(Math.abs(puzzle.rating - rating)).toBeLessThan(220);
      expect(JSON.stringify(puzzle)).not.toContain(solutionOf(server, puzzle.id)[0]);
      seen.add(puzzle.id);
      await solve(server, solver, puzzle.id);
      const before = rating;
      ({ rating } = await progressOf(solver, game));
      expect(rating).toBeGreaterThan(before);
    }
    expect(seen.size).toBe(5);
    await giveUp(solver, (await nextFor(solver, game)).id);
    const progress = await progressOf(solver, game);
    expect(progress).toMatchObject({ attempts: 6, solved: 5, run: 0 });
    expect(progress.rating).toBeLessThan(rating);
    const { series } = await solver.ok(`GET /players/${solver.account.id}/ratings`);
    expect(series).toMatchObject([{ rules: game, kind: "puzzles", points: { length: 6 } }]);
  }
});

test("a line is told a reply at a time, and only the first attempt counts", async () => {
  const solver = await guest();
  const { id, position, first_move } = await nextFor(solver, "chess", "mateIn2");
  const [first, reply] = solutionOf(server, id);
  const attempt = `POST /puzzles/${id}/attempt`;
  const hidden = { solution: null, reason: null };
  expect(await solver.ok(attempt, { moves: [] })).toMatchObject({ reply: null, ...hidden });
  expect(await solver.refusal(attempt, { moves: ["a1a1"] })).toBe("refused");
  expect(await solver.ok(attempt, { moves: [first] })).toEqual({
    status: "right",
    reply,
    attempt: null,
    ...hidden,
  });

  const board = new Chess(position);
  board.move(first_move);
  const wrong = board.moves({ verbose: true }).find((move) => move.lan !== first)?.lan;
  const failed = await solver.ok(attempt, { moves: [wrong] });
  expect(failed).toMatchObject({ status: "wrong", attempt: { solved: false }, ...hidden });
  expect(await solve(server, solver, id)).toMatchObject({
    attempt: failed.attempt,
    solution: solutionOf(server, id),
    reason: expect.stringMatching(/mate/i),
  });
  expect(await progressOf(solver, "chess")).toMatchObject({ attempts: 1, solved: 0 });
});

test("attempts that come at once count once each, and each builds on the last", async () => {
  const solver = await guest();
  const ids = server.sql("select id from puzzles where game = 'cube' limit 5").split("\n");
  await Promise.all([...ids, ...ids].map((id) => giveUp(solver, id)));
  const chain = server.sql(`select rating_before = lag(rating) over (order by id)
    from puzzle_attempts where account_id = '${solver.account.id}' order by id offset 1`);
  expect(chain.split("\n")).toEqual(["t", "t", "t", "t"]);
});

test("each listed theme has puzzles, and an unknown one has none", async () => {
  const solver = await guest();
  const { themes } = await solver.ok("GET /puzzles/themes");
  expect(themes.length).toBeGreaterThan(20);
  for (const { game, theme } of themes) {
    expect(await nextFor(solver, game, theme)).toMatchObject({
      game,
      themes: expect.arrayContaining([theme]),
    });
  }
  for (const theme of ["mateIn", "%25", "own"]) {
    expect(await nextFor(solver, "chess", theme)).toBeNull();
  }
  for (const query of ["", "game=go", "game=chess&theme=%00", "game=chess&theme=%FF"]) {
    expect(await solver.refusal(`GET /puzzles/next?${query}`), query).toBe("malformed-request");
  }
  expect(await solver.refusal("GET /puzzles/nothing")).toBe("not-found");
});

test("a streak counts the solver's own days on which they solved one", async () => {
  const solver = await guest();
  const noon = 720 - (Math.floor(Date.now() / 60_000) % 1440);
  const streak = async (offset = noon) =>
    (await solver.ok(`GET /puzzles?utc_offset=${offset}`)).streak;
  const tried = (hoursAgo: number[], solved = true) =>
    server.sql(`insert into puzzle_attempts (account_id, puzzle_id, game, solved, at)
      select '${solver.account.id}', hours, 'chess', ${solved}, now() - hours * interval '1 hour'
      from unnest(array[${hoursAgo}]) as hours`);
  tried([96, 120, 144]);
  tried([72], false);
  expect(await streak()).toEqual({ days: 0, best: 3, today: false });
  tried([48, 13]);
  expect(await streak()).toEqual({ days: 2, best: 3, today: false });
  // Two hours further east, that last one was after midnight.
  expect(await streak(noon + 120)).toEqual({ days: 1, best: 3, today: true });
  await solve(server, solver, (await nextFor(solver, "cube")).id);
  expect(await streak()).toEqual({ days: 3, best: 3, today: true });
});

test("a move that a player missed becomes an unrated puzzle that nobody else sees", async () => {
  const [own, other] = await Promise.all([guest(), guest()]);
  const position = "e34=1R,c44=1R,e64=1K,d45=4K 1 9 14 - 0,0,0,0,0,0 - -";
  const missed = {
    chess: { table: await missMate(own), move: "d8h4" },
    cube: {
      table: await playFrom(
        own,
        { rules: "classic", sides: "14", position },
        [1, 4],
        "e34e54 d45d36 c44c41 d36d37 c41c31 d37d38",
      ),
      move: "d45c44",
    },
  };
  for (const [game, { table, move }] of Object.entries(missed)) {
    expect(await own.ok(`POST /puzzles/search?game=${game}`)).toEqual({ found: 1, games_left: 0 });
    expect(await own.ok(`POST /puzzles/search?game=${game}`)).toEqual({ found: 0, games_left: 0 });
    const { id, ...puzzle } = await nextFor(own, game, "own");
    expect(puzzle).toMatchObject({ game, table });
    expect(await nextFor(other, game, "own")).toBeNull();
    for (const stranger of [other, new Caller(server)]) {
      expect(await stranger.refusal(`GET /puzzles/${id}`)).toBe("not-found");
    }
    const attempt = [`POST /puzzles/${id}/attempt`, { moves: [move] }] as const;
    expect(await other.refusal(...attempt)).toBe("not-found");
    expect((await own.ok(...attempt)).attempt).toMatchObject({ solved: true, rating: null });
    expect(await nextFor(own, game, "own")).toBeNull();
  }
});

test("a guest's puzzles come along at login, are exported, and go with the account", async () => {
  const member = await new Caller(server).register("Solver");
  const shared = (await nextFor(member, "chess")).id;
  await giveUp(member, shared);
  const { rating } = await progressOf(member, "chess");

  const visitor = await guest();
  const was = visitor.account;
  await solve(server, visitor, shared);
  for (const game of GAMES) await solve(server, visitor, (await nextFor(visitor, game)).id);
  const cube = await progressOf(visitor, "cube");
  const table = await missMate(visitor);
  await visitor.ok("POST /puzzles/search?game=chess");
  await visitor.ok("POST /login", { name: "Solver", password, carry_over: true });

  expect(await progressOf(member, "cube")).toEqual(cube);
  expect(await progressOf(member, "chess")).toMatchObject({ rating, attempts: 2, solved: 1 });
  expect(await nextFor(member, "chess", "own")).toMatchObject({ table });
  expect((await member.ok("POST /puzzles/search?game=chess")).found).toBe(0);
  expect(await member.ok("GET /account/export")).toMatchObject({
    own_puzzles: [{ table }],
    puzzle_attempts: [{ puzzle: shared, solved: false }, { game: "chess" }, { game: "cube" }],
  });

  expect(server.sql(tracesOf(member.account))).toContain("searched_games");
  await member.ok("POST /account/delete", { password });
  for (const account of [was, member.account]) {
    await eventually(() => server.sql(tracesOf(account))).toBe("");
  }
  expect(server.sql(`select count(*) from puzzles where table_id = '${table}'`)).toBe("0");
});

test("every operation on puzzles has been exercised", () => {
  expect(unexercised("puzzles")).toEqual([]);
});
