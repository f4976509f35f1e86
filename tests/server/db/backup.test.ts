import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, whiteWins } from "../support/caller.ts";
import { chessGame, Player } from "../support/player.ts";
import {
  eventually,
  type runServer,
  runServerWith,
  Server,
  temporaryFolder,
} from "../support/server.ts";

const scratch = temporaryFolder();
const backup = join(scratch, "it's a backup.dump");
const server = new Server();
const copy = new Server();
let game: Awaited<ReturnType<typeof chessGame>>;
let saved: string;

/** The rows that no start of a server changes. */
const contents = (of: Server) =>
  ["accounts", "sessions", "events", "results", "result_seats", "ratings", "chat_lines"]
    .map((table) => of.sql(`select t::text from ${table} t order by 1`))
    .join("\n");

function expectRefusal({ status, stderr }: ReturnType<typeof runServer>, cause: string): void {
  expect(stderr).toContain(cause);
  expect(status).toBe(2);
}

beforeAll(() => server.start());
afterAll(async () => {
  await Promise.all([server.remove(), copy.remove()]);
  rmSync(scratch, { recursive: true, force: true });
});

test("a running server is backed up to a private file, and never over another", async () => {
  const [ann, bob] = [new Caller(server), new Caller(server)];
  await Promise.all([ann.register("Ann"), bob.register("Bob")]);
  await whiteWins(await ann.player(), await bob.player(), { rated: true });
  await eventually(() => server.sql("select count(*) from ratings")).toBe("2");
  game = await chessGame(server);
  await game.white.play(game.table, 1, "d4");
  // Lines that mean something in the script that a backup unpacks to.
  for (const text of ["\\.", "COPY x FROM stdin;", "\\restrict é ♞"]) {
    await game.white.do("chat.say", { chat: `table:${game.table}`, text });
  }
  saved = contents(server);
  expect(server.admin("backup", backup)).toMatchObject({ status: 0, stderr: "" });
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  expectRefusal(server.admin("backup", backup), "exists already");
});

test("the backup restores to a new data folder, where the game goes on", async () => {
  expect(copy.admin("restore", backup)).toMatchObject({ status: 0, stderr: "" });
  await copy.start();
  expect(contents(copy)).toBe(saved);

  const black = new Player(copy);
  black.cookie = game.black.cookie;
  await (await black.connect()).watch(game.table);
  await black.play(game.table, 2, "d5");
  expect(black.notation(game.table)).toEqual(["d4", "d5"]);
  const [ann, bob] = [await new Caller(copy).logIn("Ann"), await new Caller(copy).logIn("Bob")];
  await whiteWins(await ann.player(), await bob.player(), { rated: true });
  await eventually(() => copy.sql("select count(*) from results")).toBe("2");
});

test("a restore needs a stopped server and --replace, and then undoes a newer schema", async () => {
  expectRefusal(copy.admin("restore", backup, "--replace"), "a server is using the database");
  copy.sql(`create type mood as enum ('new');
            create table future (account_id text references accounts, felt mood, n serial);
            insert into migrations values (999, 'future')`);
  await copy.stop();
  const newer = join(scratch, "newer.dump");
  expect(copy.admin("backup", newer)).toMatchObject({ status: 0, stderr: "" });
  expectRefusal(copy.admin("restore", newer, "--replace"), "the backup has schema version 999");
  expectRefusal(copy.admin("restore", backup), "add --replace");
  expectRefusal(copy.admin("tables"), "the database has schema version 999");

  expect(copy.admin("restore", backup, "--replace")).toMatchObject({ status: 0, stderr: "" });
  await copy.start();
  expect(contents(copy)).toBe(saved);
  expect(copy.sql("select to_regclass('future'), to_regtype('mood')")).toBe("|");
  expect(readdirSync(copy.data).filter((name) => name.endsWith(".part"))).toEqual([]);
});

test("an outside database is restored all or not at all, by an owner with a password", async () => {
  server.sql("create role site login password 'p@ss w/''rd'");
  server.sql("create database outside owner site");
  const rules = join(server.data, "postgres/pg_hba.conf");
  writeFileSync(rules, `local all site scram-sha-256\n${readFileSync(rules, "utf8")}`);
  server.sql("select pg_reload_conf()");
  const url = `postgresql://site:p%40ss%20w%2F'rd@/outside?host=${server.data}/postgres`;
  const outside = new Server([], scratch);
  const inspect = server.databaseUrl.replace("/postgres?", "/outside?");
  Object.defineProperty(outside, "databaseUrl", { value: inspect });
  const admin = (...args: string[]) => outside.admin(...args, "--database", url);

  outside.sql("create table shop ()");
  expectRefusal(admin("restore", backup, "--replace"), "tables that are not Sixfold's");
  outside.sql("drop table shop");
  expect(admin("restore", backup)).toMatchObject({ status: 0, stderr: "" });
  expect(contents(outside)).toBe(saved);
  const second = join(scratch, "second.dump");
  expect(admin("backup", second)).toMatchObject({ status: 0, stderr: "" });

  outside.sql("delete from chat_lines");
  const changed = contents(outside);
  const bad = join(scratch, "bad.dump");
  const whole = readFileSync(second);
  for (const content of ["", "select 1;\n", whole.subarray(0, whole.length - 200)]) {
    writeFileSync(bad, content);
    expectRefusal(admin("restore", bad, "--replace"), "cannot be read as a backup");
  }
  expectRefusal(admin("restore", join(scratch, "gone"), "--replace"), "there is no file");
  // A failure after the old tables have been dropped.
  outside.sql(`create function refuse() returns event_trigger language plpgsql
                 as 'begin raise ''no room''; end';
               create schema aside; alter function refuse set schema aside;
               create event trigger refuse on ddl_command_start when tag in ('CREATE INDEX')
                 execute function aside.refuse()`);
  expect(admin("restore", second, "--replace").stderr).toContain("no room");
  expect(contents(outside)).toBe(changed);

  outside.sql("drop event trigger refuse");
  expect(admin("restore", second, "--replace")).toMatchObject({ status: 0, stderr: "" });
  expect(contents(outside)).toBe(saved);
});

test("a database that is newer than the bundled tools is served by newer ones, or refused", () => {
  // The database says that it is version 99, and tools on PATH that they are.
  server.sql(`create schema future;
    create function future.current_setting(text) returns text language sql as $$ select
      case $1 when 'server_version_num' then '990001' else pg_catalog.current_setting($1) end $$`);
  const url = `${server.databaseUrl}&options=-csearch_path%3Dpublic,future,pg_catalog`;
  const [tools, file] = [join(scratch, "tools"), join(scratch, "future.dump")];
  const admin = (...args: string[]) =>
    runServerWith({ PATH: `${process.env.PATH}:${tools}` }, "admin", ...args);
  expectRefusal(admin("backup", file, "--database", url), "Install postgresql-client-99");

  // The archive's format is newer too. Its minor version is the seventh byte.
  const install = (name: string, script: string) =>
    writeFileSync(join(tools, name), `#!/bin/bash\n${script}`, { mode: 0o755 });
  mkdirSync(tools);
  install(
    "pg_dump",
    `[[ $1 == --version ]] && exec echo "pg_dump (PostgreSQL) 99.1"
    pg_dump "$@" && for last; do :; done && printf c | dd of="\${last#--file=}" bs=1 seek=6 conv=notrunc`,
  );
  expect(admin("backup", file, "--database", url)).toMatchObject({ status: 0, stderr: "" });
  const restore = () => admin("restore", file, "--data", join(scratch, "restored"));
  expectRefusal(restore(), "A newer PostgreSQL wrote it");
  install("pg_restore", `{ head -c7 "${backup}"; tail -c+8 "$2"; } | pg_restore "$1" "\${@:3}"`);
  expect(restore()).toMatchObject({ status: 0, stderr: "" });
});
