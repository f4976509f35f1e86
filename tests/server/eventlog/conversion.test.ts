// Games that schema 11 stored as a row for each event.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, whiteWins } from "../support/caller.ts";
import { Node } from "../support/cluster.ts";
import { commitIsWaiting, holdLock } from "../support/commits.ts";
import { chessGame, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { storedEvents, storedLogs } from "../support/stored_log.ts";

const COPIES = 1500;
// The host only lends its PostgreSQL, so that the data can be reached while no server runs.
const host = new Server();
const server = new Node("site", host.databaseUrl.replace("/postgres?", "/site?"), []);
beforeAll(async () => {
  await host.start();
  host.sql("create database site");
  await server.start();
});
afterAll(async () => {
  await server.remove();
  await host.remove();
});

const count = (rows: string) => Number(server.sql(`select count(*) from ${rows}`));
const pgnOf = async (table: string) =>
  (await new Caller(server).call(`GET /tables/${table}/pgn`)).text;

/** Puts every log back into rows. */
function unpackAll(): void {
  const rows = [...storedLogs(server)].flatMap(([table, events]) =>
    events.map(({ body, cause }) => {
      const [author, command] = cause?.split(":") ?? [];
      const key = cause ? `'${events[Number(author) - 1]?.account_id}:${command}'` : "null";
      return `('${table}', ${body.seq}, '${JSON.stringify(body)}', ${key})`;
    }),
  );
  server.sql(`
    insert into events values ${rows};
    truncate logs, log_chunks;
    update live_tables set tail = '\\x01' where tail is not null`);
}

test("they are read as they are, and converted whole across a crash, live ones too", async () => {
  const clock = { initial_ms: 600_000, increment_ms: 2000 };
  const [ann, bob] = [await new Player(server).connect(), await new Player(server).connect()];
  const finished = await whiteWins(ann, bob, { clock });
  const pgn = await pgnOf(finished);
  const { white, black, table: live } = await chessGame(server);
  const move = JSON.stringify({ type: "table.act", id: "m", table: live, seq: 4, action: "e4" });
  const ack = await white.sendText(move, "m");
  const before = storedLogs(server);

  await server.stop();
  unpackAll();
  server.sql(`
    create temporary table copies as
    select '0' || lpad(n::text, 11, '0') as copy from generate_series(1, ${COPIES}) as n;
    insert into tables (id, status, settled) select copy, 'finished', true from copies;
    insert into events select copy, seq, body, cause from events, copies where table_id = '${finished}';
    insert into participants
    select copy, seq, account_id from participants, copies where table_id = '${finished}';
    update events set body = '{"type": "stepped", "odd": 1}' where table_id = '000000000002' and seq = 5;
    create function linger() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock(1); return old; end';
    create trigger linger before delete on events for each row
      when (old.table_id = '000000001000') execute function linger()`);

  // The conversion gets as far as the lock.
  const release = await holdLock(server, "select pg_advisory_xact_lock(1)");
  await server.start();
  await commitIsWaiting(server);
  expect(count("logs")).toBeGreaterThan(0);
  expect(count(`events where table_id = '${live}'`)).toBe(5);
  await black.connect();
  await black.watch(live);
  await black.play(live, 2, "e5");
  await server.stop("SIGKILL");
  release();

  await server.start();
  await eventually(() => server.log).toContain("all stored games are in the compact format");
  expect(server.sql("select pg_relation_size('events'), count(*) from logs")).toBe(
    `0|${COPIES + 1}`,
  );
  const after = storedLogs(server);
  const odd = after.get("000000000002");
  expect(odd?.map(({ body }) => body.odd)).toContain(1);
  for (const table of [finished, "000000000001", "000000001000"]) {
    expect(after.get(table)).toEqual(before.get(finished));
  }
  expect(after.get(live)?.slice(0, 5)).toEqual(before.get(live));
  expect(await pgnOf(finished)).toBe(pgn);

  await white.connect();
  expect(await white.sendText(move, "m")).toEqual(ack);
  await white.do("table.resign", { table: live });
  const actions = storedEvents(server, live).flatMap(({ action }) => action ?? []);
  expect(actions).toEqual(["e2e4", "e7e5", "resign:1"]);
  expect(count("log_chunks")).toBe(0);
});
