import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, password } from "../support/caller.ts";
import { holdLock } from "../support/commits.ts";
import type { Message } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { tracesOf } from "./traces.ts";

const GAMES = 2000;
const LINES = 2500;

const server = new Server();
const [veteran, other] = [new Caller(server), new Caller(server)];

beforeAll(async () => {
  await server.start();
  await veteran.register("Veteran");
  await other.register("Other");
  const [white, black] = [await veteran.player(), await other.player()];
  const table = await white.create({ rules: "chess" });
  await black.join(table);
  for (const [i, action] of ["f3", "e5", "g4", "Qh4#"].entries()) {
    await (i % 2 ? black : white).do("table.act", { table, seq: 4 + i, action });
  }
  await other.ok(`GET /tables/${table}/result`);
  server.sql(`
    create temporary table copies as
    select n, 'copy' || lpad(n::text, 8, '0') as copy from generate_series(2, ${GAMES}) as n;
    insert into tables (id, status, settled) select copy, status, true from tables, copies;
    insert into logs select copy, run from logs, copies;
    insert into participants select copy, seq, account_id from participants, copies;
    insert into results (id, table_id, rules, speed, clock, listed, rated, reason, steps, finished_at)
    overriding system value
    select n, copy, rules, speed, clock, listed, rated, reason, steps, finished_at from results, copies;
    insert into result_seats (result_id, side, account_id, place, score)
    select n, side, account_id, place, score from result_seats, copies;
    insert into chat_lines (room, author_id, key, text)
    select 'players:${table}', '${veteran.account.id}', n, n from generate_series(1, ${LINES}) as n;
    analyze`);
});
afterAll(() => server.remove());

/** Another's answers to one request after the other, for as long as this work goes on. */
async function answersDuring(work: Promise<unknown>, line: string): Promise<Message[]> {
  let going = true;
  const done = work.finally(() => {
    going = false;
  });
  const answers = [];
  while (going) answers.push((await other.call(line)).body);
  await done;
  return answers;
}

test("a long export is whole, and other downloads come between its pages", async () => {
  const waitsFor = (table: string) =>
    eventually(() => server.sql("select relation::regclass from pg_locks where not granted")).toBe(
      table,
    );
  const releaseGames = await holdLock(server, "lock table results");
  const releaseBots = await holdLock(server, "lock table online_accounts");
  const exported = veteran.ok("GET /account/export");
  await waitsFor("results");
  const bots = other.ok("GET /bots");
  await eventually(() => server.metric('queue_length{queue="downloads"}')).toBe(1);
  releaseGames();
  await waitsFor("online_accounts");
  // Only the pages that are read after the list of bots can show this.
  server.sql("update results set steps = 99");
  releaseBots();
  await bots;

  const { games, chat, tables } = await exported;
  expect([games[0].steps, games.at(-1).steps]).toEqual([4, 99]);
  expect(new Set(games.map((game: { table: string }) => game.table))).toEqual(new Set(tables));
  expect(games).toHaveLength(GAMES);
  expect(chat.map((line: { text: string }) => Number(line.text))).toEqual(
    Array.from({ length: LINES }, (_, i) => i + 1),
  );
});

test("profiles are answered half-way through a long deletion", async () => {
  const deletion = veteran.ok("POST /account/delete", { password });
  const profiles = await answersDuring(deletion, `GET /players/${veteran.account.id}`);
  const left = new Set(profiles.map(({ games }) => games));
  expect([...left].filter((games) => games > 0 && games < GAMES).length).toBeGreaterThan(2);
  await eventually(() => server.sql("select count(*) from accounts")).toBe("1");
  expect(server.sql(tracesOf(veteran.account))).toBe("");
  expect(server.sql("select count(*) from chat_lines")).toBe("0");
  expect((await other.ok("GET /players/Other")).games).toBe(GAMES);
});
