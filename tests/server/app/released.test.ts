// What an earlier release stored opens whole. Never edit tests/released to make these pass.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { tracesOf } from "../accounts/traces.ts";
import { aiSeats, ME } from "../seats/fixtures.ts";
import { Caller } from "../support/caller.ts";
import { Node } from "../support/cluster.ts";
import { type Message, Player, playToEnd, said } from "../support/player.ts";
import { eventually, root, Server } from "../support/server.ts";
import { storedEvents, storedLogs } from "../support/stored_log.ts";

const stored = (name: string) => join(root, "tests/released/2e06871", name);
const read = (name: string): Message => JSON.parse(readFileSync(stored(name), "utf8"));
const expected = read("expected.json");
const live = Object.entries<string[]>(expected.live);

// The host only lends its PostgreSQL, so that the test can reach the data before a server does.
const host = new Server();
const site = new Node("site", host.databaseUrl.replace("/postgres?", "/site?"), []);
const ada = new Caller(site);

/** A game with no clock closes after 30 idle days, so the live ones are moved up to the present. */
function bringLiveGamesToPresent(): void {
  site.sql(`
    update events set body = regexp_replace(body::text, '"at":[0-9]+', '"at":${Date.now()}')::json
    where table_id in (select id from tables where status = 'playing')`);
}

beforeAll(async () => {
  await host.start();
  host.sql("create database site");
  const restored = site.admin("restore", stored("site.dump"), "--database", site.databaseUrl);
  expect(restored).toMatchObject({ status: 0, stderr: "" });
  bringLiveGamesToPresent();
  await site.start();
  await ada.ok("POST /login", { name: "Ada", password: expected.password });
});
afterAll(async () => {
  await site.remove();
  await host.remove();
});

test("the migration was preceded by a backup, which leads back to the release's database", () => {
  const folder = join(site.data, "backups");
  const [backup = ""] = readdirSync(folder);
  expect(backup).toMatch(/^upgrade-from-6-.*\.dump$/);
  host.sql("create database before");
  const before = new Node("before", site.databaseUrl.replace("/site?", "/before?"), []);
  onTestFinished(() => before.remove());
  const restored = before.admin("restore", join(folder, backup), "--database", before.databaseUrl);
  expect(restored).toMatchObject({ status: 0, stderr: "" });
  expect(before.sql("select max(version) from migrations")).toBe("6");
  const tables = "select id from tables order by id";
  expect(before.sql(tables)).toBe(site.sql(tables));
});

test.each(Object.entries(expected.get))("%s answers as it did", async (path, answer) => {
  expect(await new Caller(site).ok(`GET ${path}`)).toEqual(answer);
});

test("the upgrade takes every account out of the events, and the tables still name them", async () => {
  await eventually(() => site.log).toContain("all stored games are in the compact format");
  const names = site.sql(`select string_agg(id || '|"' || name || '"', '|') from accounts`);
  expect(storedLogs(site).size).toBe(Number(site.sql("select count(*) from tables")));
  expect(JSON.stringify(storedEvents(site))).not.toMatch(new RegExp(names));
  const player = await ada.player();
  for (const [table] of live) {
    await player.watch(table);
    expect(player.log(table)[0]?.host).toEqual(ada.account);
  }
});

test("the chat is there, and the lobby shows the live games with no goal", async () => {
  const player = await ada.player();
  await player.do("chat.join", { chat: "table:cu487r582vrq" });
  expect(said(player)).toEqual(["viel Glück <b>&</b>"]);

  await player.do("lobby.watch");
  await eventually(() => player.last("lobby")?.mine.length).toBe(live.length);
  const terms = player.last("lobby")?.mine.map((it: Message) => [it.rules, it.sides, it.goal]);
  expect(terms.sort()).toEqual([
    ["asgard/1", "123456", 0],
    ["classic/1", "123456", 0],
    ["hodge/1", "12", 0],
    ["rubik/1", "123456", 0],
  ]);
});

test.each(live)("live game %s is played out, and again, under version 1", async (table, steps) => {
  const fileOf = (id: string) => ada.ok(`GET /tables/${id}/game.json`);
  const before = await fileOf(table);
  expect(before.steps).toEqual(steps);
  const finished = Object.values<Message>(expected.get);
  expect(before.rules).toEqual(finished.find((it) => it.rules?.id === before.rules.id)?.rules);

  const player = await ada.player();
  await player.watch(table);
  const { reason } = await playToEnd(table, { 1: player });
  expect(["round-limit", "last-standing", "assembly"]).toContain(reason);
  const after = await fileOf(table);
  expect(after.steps.slice(0, steps.length)).toEqual(steps);
  expect(after.rules).toEqual(before.rules);

  const rematch = await fileOf((await player.do("table.rematch", { table })).table);
  expect({ ...rematch, steps }).toEqual(before);
});

test.each(["classic-rules.json", "asgard-rules.json"])("%s keeps its laws", async (name) => {
  const server = new Server(["--rules", stored(name)]);
  onTestFinished(() => server.remove());
  const player = await new Player(await server.start()).connect();
  const file = read(name);
  expect(player.last("hello")?.rules.at(-1).lineups).toEqual(
    expect.arrayContaining(
      Object.entries(file.rounds).map(([sides, rounds]) => ({ sides, rounds, goal: 0 })),
    ),
  );
  const table = await player.create({ rules: "house", seats: [ME, ...aiSeats("23456")] });
  await player.play(table, 1, "c31c32");
  expect((await new Caller(server).ok(`GET /tables/${table}/game.json`)).rules).toEqual(file);
});

test("an account from before the upgrade is deleted without a trace", async () => {
  const { account } = ada;
  await site.stop();
  site.sql(`update tables set status = 'closed' where status in ('waiting', 'playing');
            delete from live_tables;
            delete from lobby`);
  await site.start();
  await ada.ok("POST /account/delete", { password: expected.password });
  expect(site.sql(tracesOf(account))).toBe("");
});
