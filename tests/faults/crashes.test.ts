// Short by default. SIXFOLD_FAULTS=long gives 100 tables, 100 kills, 20 database crashes and 5 full
// disks, and SIXFOLD_SEED other choices of moves and moments.
import { expect, test } from "vitest";
import { lacking } from "../deploy/tools.ts";
import { Player } from "../server/support/player.ts";
import { eventually, Server } from "../server/support/server.ts";
import { storedLogs } from "../server/support/stored_log.ts";
import { Hall, long, seed } from "./hall.ts";
import { SmallDiskServer } from "./small_disk.ts";

const plan = long
  ? { tables: 100, kills: 100, databaseCrashes: 20, fullDisks: 5, thinkMs: 500, timeout: 1_800_000 }
  : { tables: 10, kills: 5, databaseCrashes: 2, fullDisks: 1, thinkMs: 30, timeout: 300_000 };
const DISK_MB = long ? 512 : 128;
const SLOW_COMMIT_MS = 150;

async function inHall(server: Server, body: (hall: Hall) => Promise<void>): Promise<void> {
  const hall = new Hall(server, plan);
  try {
    await server.start();
    await body(hall);
  } finally {
    hall.stopPlay();
    await server.remove();
  }
}

/** Returns a switch. While it is on, PostgreSQL holds each commit up, and notes whose and when. */
function slowCommits(server: Server): (on: boolean) => void {
  server.sql(`
    create table delays (id text, began bigint);
    create function dawdle() returns trigger language plpgsql as $$ begin
      insert into delays
      select id, min(extract(epoch from clock_timestamp()) * 1000)
      from added join earlier using (id) where added.last_seq > earlier.last_seq group by 1;
      if found then perform pg_sleep(${SLOW_COMMIT_MS / 1000}); end if;
      return null;
    end $$;
    create trigger dawdle after update on live_tables
      referencing old table as earlier new table as added
      execute function dawdle();
    alter table live_tables disable trigger dawdle`);
  return (on) => server.sql(`alter table live_tables ${on ? "enable" : "disable"} trigger dawdle`);
}

/** Before any crash, since in the grace after one no clock runs that could pay for a commit. */
async function playOnSlowly(server: Server, hall: Hall, setSlow: (on: boolean) => void) {
  await hall.play();
  for (const slow of [false, true, false]) {
    setSlow(slow);
    await hall.everyGameGoesOn();
  }
  for (const [table, began] of server
    .sql("table delays")
    .split("\n")
    .map((row) => row.split("|"))) {
    // Less the rounding of the two ends.
    hall.outages.push({ table, from: Number(began), to: Number(began) + SLOW_COMMIT_MS - 2 });
  }
}

async function kill(server: Server, hall: Hall): Promise<void> {
  await server.stop("SIGKILL");
  const from = Date.now();
  await server.start();
  hall.outages.push({ from, to: Date.now() });
}

async function fillDisk(server: SmallDiskServer, hall: Hall): Promise<void> {
  const bystander = await new Player(server).connect();
  server.fillDisk();
  await eventually(() => bystander.last("status")?.available).toBe(false);
  const from = Date.now();
  const failures = await server.metric("commit_failures_total");
  await eventually(() => server.metric("commit_failures_total")).toBeGreaterThan(failures);
  hall.outages.push({ from, to: Date.now() });
  server.makeRoom();
  await eventually(() => bystander.last("status")?.available).toBe(true);
}

test("no event that anyone saw is lost, doubled or illegal after crashes, and no clock pays for them", {
  timeout: plan.timeout,
}, async () => {
  const small = lacking(SmallDiskServer.possible) ? null : await SmallDiskServer.mount(DISK_MB);
  const server = small ?? new Server();
  await inHall(server, async (hall) => {
    const setSlow = slowCommits(server);
    await playOnSlowly(server, hall, setSlow);
    const mishaps: (() => Promise<void>)[] = [
      ...Array(plan.kills).fill(() => kill(server, hall)),
      ...Array(plan.databaseCrashes).fill(() => server.crashDatabase()),
      ...(small ? Array(plan.fullDisks).fill(() => fillDisk(small, hall)) : []),
    ];
    while (mishaps.length > 0) {
      setSlow(hall.random(4) === 0);
      await hall.play();
      await mishaps.splice(hall.random(mishaps.length), 1)[0]?.();
    }
    setSlow(false);
    await hall.everyGameGoesOn();
    hall.stopPlay();
    expect(hall.faults(storedLogs(server))).toEqual([]);
    console.log(
      `${hall.moves} acknowledged moves at ${hall.witnesses.length} tables, seed ${seed}`,
    );
  });
});

test("the checker fails a server whose commits are not yet durable when it tells", () => {
  const server = new Server();
  return inHall(server, async (hall) => {
    await hall.play();
    // From here on PostgreSQL reports each commit at once, and writes it down much later.
    server.sql(`
      create function hurry() returns trigger language plpgsql
        as 'begin set local synchronous_commit = off; return null; end';
      create trigger hurry after update on live_tables execute function hurry()`);
    server.sql("alter system set wal_writer_delay = '10s'");
    server.sql("select pg_reload_conf()");

    // A flush can happen to fall just before the crash, so it may take more than one.
    let faults: string[] = [];
    for (let crash = 0; crash < 5 && faults.length === 0; crash++) {
      await hall.play();
      await server.crashDatabase();
      faults = hall.faults(storedLogs(server));
    }
    expect(faults.join("\n")).toContain("was acknowledged and is lost");
  });
});
