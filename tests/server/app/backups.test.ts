import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Caller } from "../support/caller.ts";
import { Node } from "../support/cluster.ts";
import { eventually, root, runServer, Server } from "../support/server.ts";

const server = new Server(["--backup-keep", "2"]);
const folder = join(server.data, "backups");
beforeAll(async () => {
  await server.start();
  await new Caller(server).register("Kept");
});
afterAll(() => server.remove());

const makeDue = () => server.sql("update site set backed_up_at = now() - interval '25 hours'");
const ageInHours = async (node: Server) =>
  (Date.now() / 1000 - (await node.metric("last_backup_timestamp_seconds"))) / 3600;

/** Waits until the node has looked at the database afresh. */
const polled = (node: Server) => fetch(`${node.url}/readyz`);

/** A node that is not started, on a new database of the server's PostgreSQL. */
function nodeOn(database: string): Node {
  server.sql(`create database ${database}`);
  const node = new Node(database, server.databaseUrl.replace("/postgres?", `/${database}?`), []);
  onTestFinished(() => node.remove());
  return node;
}

test("a due backup is written by one of two nodes, replaces the oldest, and restores", async () => {
  const second = await new Node("second", server.databaseUrl, []).start();
  onTestFinished(() => second.remove());
  expect(existsSync(folder)).toBe(false);
  const newer = "daily-20200102T040000.000Z.dump";
  const others = ["daily-notes.txt", "upgrade-20200101T040000.000Z.dump"];
  const doomed = ["daily-20200101T040000.000Z.dump", `${newer}.abcdefgh.part`];
  mkdirSync(folder);
  for (const name of [newer, ...others, ...doomed]) writeFileSync(join(folder, name), "");

  makeDue();
  await eventually(() => server.log).toContain("backed up the database");
  for (const node of [server, second]) {
    await polled(node);
    expect(await ageInHours(node)).toBeLessThan(1);
  }
  expect(existsSync(join(second.data, "backups"))).toBe(false);
  const files = readdirSync(folder).sort();
  expect(files).toEqual([newer, expect.stringMatching(/^daily-.*Z\.dump$/), ...others]);
  const file = join(folder, files[1] ?? "");
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const copy = nodeOn("copy");
  expect(copy.admin("restore", file, "--database", copy.databaseUrl).stderr).toBe("");
  expect(copy.sql("select name from accounts")).toBe("Kept");
  expect(copy.sql("select backed_up_at > now() - interval '1 hour' from site")).toBe("t");
});

test("a backup that the database does not record pushes out no other", async () => {
  await server.stop();
  await server.start();
  const before = readdirSync(folder);
  server.sql(`update site set backed_up_at = now() - interval '25 hours';
              alter table site add constraint stuck check (backed_up_at < now() - interval '1 hour')`);
  await eventually(() => server.metric("backup_failures_total")).toBe(1);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(before));
  server.sql("alter table site drop constraint stuck; update site set backed_up_at = now()");
});

test("a backup that fails is counted and logged, and does not count as made", async () => {
  await server.stop();
  await server.start();
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "a file in the folder's place");
  makeDue();
  await eventually(() => server.metric("backup_failures_total")).toBe(1);
  expect(server.log).toMatch(/the daily backup failed.*backups/);
  await polled(server);
  expect(await ageInHours(server)).toBeGreaterThan(24);
  expect(await server.metric("backup_failures_total")).toBe(1);
});

test("a migration waits for its backup, unless backups are off", async () => {
  const site = nodeOn("released");
  const database = ["--database", site.databaseUrl];
  const dump = join(root, "tests/released/2e06871/site.dump");
  expect(site.admin("restore", dump, ...database).stderr).toBe("");
  const version = () => Number(site.sql("select max(version) from migrations"));
  const released = version();
  const unfit = ["--backup-folder", "/dev/null/backups"];
  const ports = ["--port", "0", "--tls-port", "0"];
  const { status, stderr } = runServer("--data", site.data, ...ports, ...database, ...unfit);
  expect(stderr).toMatch(/must be backed up before .*\/dev\/null\/backups.* --backup-keep 0\n$/);
  expect([status, version()]).toEqual([2, released]);

  await site.start([...unfit, "--backup-keep", "0"]);
  expect(version()).toBeGreaterThan(released);
  await polled(site);
  expect(await site.metric("last_backup_timestamp_seconds")).toBe(0);
});
