import { spawnSync } from "node:child_process";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lacking } from "../deploy/tools.ts";
import { Player } from "../server/support/player.ts";
import { eventually } from "../server/support/server.ts";
import { storedLogs } from "../server/support/stored_log.ts";
import { Hall } from "./hall.ts";
import { SmallDiskServer } from "./small_disk.ts";

describe.skipIf(lacking(SmallDiskServer.possible))("when the disk fills", () => {
  let server: SmallDiskServer;
  let hall: Hall;
  let bystander: Player;
  const readiness = async () => (await fetch(`${server.url}/readyz`)).status;
  const lines = (text: string) => server.log.split("\n").filter((line) => line.includes(text));

  beforeAll(async () => {
    server = await (await SmallDiskServer.mount(128)).start();
    hall = new Hall(server, { tables: 4, thinkMs: 30 });
    bystander = await new Player(server).connect();
  });
  afterAll(async () => {
    hall.stopPlay();
    await server.remove();
  });

  async function expectRecovery(): Promise<void> {
    server.makeRoom();
    await eventually(() => bystander.last("status")?.available).toBe(true);
    await eventually(readiness).toBe(200);
    await hall.everyGameGoesOn();
    expect(hall.faults(storedLogs(server))).toEqual([]);
  }

  test("with nobody playing, the node is not ready", async () => {
    server.fillDisk();
    expect(await (await fetch(`${server.url}/readyz`)).text()).toContain("its disk is full");
    expect(await server.metric("database_up")).toBe(0);
    server.makeRoom();
    expect(await readiness()).toBe(200);
  });

  test("during play, everyone is told, commits back off, and play goes on once there is room", async () => {
    await hall.play();
    const filled = performance.now();
    server.fillDisk();
    await eventually(() => bystander.last("status")?.available).toBe(false);
    expect(await readiness()).toBe(503);
    const tab = new Player(server);
    tab.cookie = bystander.cookie;
    await tab.connect();
    await eventually(() => tab.last("status")?.available).toBe(false);

    // One more may be the second writer's, which then waits for the first.
    await eventually(() => server.metric("commit_failures_total")).toBeGreaterThanOrEqual(7);
    expect(performance.now() - filled).toBeGreaterThanOrEqual(100 + 200 + 400 + 800 + 1600);
    expect(lines("cannot commit")).toEqual(Array(2).fill(expect.stringContaining("No space left")));
    await expectRecovery();
  });

  test("and PostgreSQL dies of it, the log names the disk and is not flooded", async () => {
    await hall.play();
    server.log = "";
    server.fillDisk();
    // Uses up the spare files of the write-ahead log, so that a write needs a new one.
    const input = "select pg_logical_emit_message(false, 'a', 'b'), pg_switch_wal();\n".repeat(64);
    spawnSync("psql", [server.databaseUrl, "-X"], { input });
    await eventually(() => lines("PostgreSQL does not start")).toHaveLength(1);
    expect(lines("PostgreSQL does not start")[0]).toMatch(/the disk .* is full/);
    expect(await readiness()).toBe(503);
    await eventually(() => bystander.last("status")?.available).toBe(false);
    await eventually(() => server.metric("commit_failures_total")).toBeGreaterThanOrEqual(12);
    expect(server.log.split("\n").length, server.log).toBeLessThan(20);
    await expectRecovery();
  });
});
