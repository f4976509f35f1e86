// Short by default. SIXFOLD_FAULTS=long gives 100 tables, 100 kills and 20 database crashes, and
// SIXFOLD_SEED other choices of moves and moments.
import { expect, test } from "vitest";
import { Server } from "../server/support/server.ts";
import { Hall, long, seed } from "./hall.ts";

const plan = long
  ? { tables: 100, kills: 100, databaseCrashes: 20, thinkMs: 500, timeout: 1_800_000 }
  : { tables: 10, kills: 5, databaseCrashes: 2, thinkMs: 30, timeout: 300_000 };
const allEvents = "select row_to_json(events) from events order by table_id, seq";

async function inHall(body: (hall: Hall, server: Server) => Promise<void>): Promise<void> {
  const server = await new Server().start();
  const hall = new Hall(server, plan);
  try {
    await body(hall, server);
  } finally {
    hall.stopPlay();
    await server.remove();
  }
}

test(
  "no event that anyone saw is lost, doubled or illegal after crashes",
  { timeout: plan.timeout },
  () =>
    inHall(async (hall, server) => {
      let { kills, databaseCrashes } = plan;
      while (kills + databaseCrashes > 0) {
        await hall.play();
        if (hall.random(kills + databaseCrashes) < kills) {
          kills--;
          await server.stop("SIGKILL");
          const from = Date.now();
          await server.start();
          hall.outages.push({ from, to: Date.now() });
        } else {
          databaseCrashes--;
          await server.crashDatabase();
        }
      }
      await hall.play();
      hall.stopPlay();
      expect(hall.faults(server.sql(allEvents))).toEqual([]);
      console.log(
        `${hall.moves} acknowledged moves at ${hall.witnesses.length} tables, seed ${seed}`,
      );
    }),
);

test("the checker fails a server whose commits are not yet durable when it tells", () =>
  inHall(async (hall, server) => {
    await hall.play();
    // From here on PostgreSQL reports each commit at once, and writes it down much later.
    server.sql(`
      create function hurry() returns trigger language plpgsql
        as 'begin set local synchronous_commit = off; return null; end';
      create trigger hurry after insert on events execute function hurry()`);
    server.sql("alter system set wal_writer_delay = '10s'");
    server.sql("select pg_reload_conf()");

    // A flush can happen to fall just before the crash, so it may take more than one.
    let faults: string[] = [];
    for (let crash = 0; crash < 5 && faults.length === 0; crash++) {
      await hall.play();
      await server.crashDatabase();
      faults = hall.faults(server.sql(allEvents));
    }
    expect(faults.join("\n")).toContain("was acknowledged and is lost");
  }));
