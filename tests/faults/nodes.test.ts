// Three nodes behind Nginx. SIXFOLD_FAULTS=long gives 60 tables, and causes each fault 5 times.
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Nginx } from "../deploy/nginx.ts";
import { Cable } from "../server/support/cable.ts";
import { Cluster, type Node } from "../server/support/cluster.ts";
import { eventually } from "../server/support/server.ts";
import { storedLogs } from "../server/support/stored_log.ts";
import type { StoredEvent } from "./checker.ts";
import { Hall, long, seed } from "./hall.ts";

const plan = { tables: long ? 60 : 9, thinkMs: long ? 600 : 200, patienceMs: 2000 };
const options = { repeats: long ? 4 : 0 };

const cluster = new Cluster(["--behind-proxy"]);
const nginx = new Nginx(cluster.nodes);
const hall = new Hall(nginx, plan);

beforeAll(async () => {
  await cluster.start();
  await nginx.start();
  // PostgreSQL itself notes who wrote each event, and in which epoch.
  cluster.sql(`
    create table writes (table_id text, seq integer, writer text, epoch bigint);
    create function note() returns trigger language plpgsql as $$ begin
      insert into writes select new.id, seq, current_setting('application_name'), new.epoch
      from generate_series(coalesce(old.last_seq, 0) + 1, new.last_seq) as seq;
      return null;
    end $$;
    create trigger note after insert or update on live_tables for each row execute function note()`);
});

afterAll(async () => {
  hall.stopPlay();
  console.log(`${hall.moves} acknowledged moves at ${hall.witnesses.length} tables, seed ${seed}`);
  await nginx.remove();
  await cluster.remove();
});

/** The stored logs, with who wrote each event. */
function writtenLogs(condition?: string): Map<string, StoredEvent[]> {
  const logs: Map<string, StoredEvent[]> = storedLogs(cluster, condition);
  for (const row of cluster.sql("table writes").split("\n")) {
    const [table = "", seq, writer, epoch] = row.split("|");
    Object.assign(logs.get(table)?.[Number(seq) - 1] ?? {}, { writer, epoch: Number(epoch) });
  }
  return logs;
}

/** Every game goes on, and the log agrees with all that anyone has been told. */
async function expectNoFault(): Promise<void> {
  await cluster.whole();
  await hall.everyGameGoesOn();
  expect(hall.faults(writtenLogs())).toEqual([]);
}

async function busiest(): Promise<Node> {
  await hall.play();
  const load = (node: Node) => cluster.tablesOf(node).length;
  return cluster.nodes.reduce((most, node) => (load(node) > load(most) ? node : most));
}

/** Waits until other nodes have resumed all games that were the victim's when it fell silent. */
async function takenOver(
  victim: Node,
  fault: string,
  from: number,
  tables: string[],
): Promise<void> {
  expect(tables).not.toEqual([]);
  const resumptions = () =>
    [...writtenLogs(`id = any('{${tables}}')`)]
      .filter(([, log]) => log.at(-1)?.body.type !== "finished")
      .map(([table, log]) => {
        const resumed = log.find(
          ({ body, writer }) =>
            body.type === "resumed" && writer !== victim.name && body.at >= from,
        );
        return { table, from, to: resumed?.body.at ?? 0 };
      });
  await expect
    .poll(() => resumptions().every(({ to }) => to > 0), { timeout: 60_000, interval: 250 })
    .toBe(true);
  const outages = resumptions();
  hall.outages.push(...outages);
  const longest = Math.max(0, ...outages.map(({ to }) => to - from));
  console.log(`${fault}: ${outages.length} tables resumed within ${longest} ms`);
}

test("a killed node's games go on elsewhere, and no clock pays for it", options, async () => {
  const victim = await busiest();
  const tables = cluster.tablesOf(victim);
  await victim.stop("SIGKILL");
  await takenOver(victim, "kill", Date.now(), tables);
  await hall.everyGameGoesOn();
  await victim.start();
  await expectNoFault();
});

test("a node that wakes after its lease writes nothing, and serves again", options, async () => {
  const victim = await busiest();
  const tables = cluster.tablesOf(victim);
  victim.log = "";
  await victim.frozen(async () => {
    await takenOver(victim, "freeze", Date.now(), tables);
    await hall.everyGameGoesOn();
  });
  await eventually(() => victim.log).toContain("was taken for dead");
  await expectNoFault();
  await (await victim.guest()).do("table.watch", { table: tables[0] });
});

test("a node that is cut off from the database sends its players on", options, async () => {
  const victim = await busiest();
  const cable = await Cable.to(join(cluster.host.data, "postgres/.s.PGSQL.5432"));
  onTestFinished(() => cable.remove());
  // Some games must begin on it, once it has come back by way of the cable.
  victim.reachDatabaseAt(`postgresql://sixfold@127.0.0.1:${cable.port}/site?sslmode=disable`);
  await victim.stop();
  await victim.start();
  await cluster.whole();
  await hall.addGame(victim);
  await hall.everyGameGoesOn();

  const tables = cluster.tablesOf(victim);
  const bystander = await victim.guest();
  victim.log = "";
  await cable.cut(async () => {
    await takenOver(victim, "partition", Date.now(), tables);
    await eventually(() => bystander.closeCode).toBe(1012);
    expect((await fetch(`${victim.url}/api/v1/session`, { method: "POST" })).status).toBe(503);
    await hall.everyGameGoesOn();
  });
  await eventually(() => victim.log).toContain("was taken for dead");
  await expectNoFault();
  await (await victim.guest()).do("table.watch", { table: tables[0] });

  victim.reachDatabaseAt(victim.databaseUrl);
  await victim.stop();
  await victim.start();
  await cluster.whole();
});

test("restarting every node in turn ends no game", options, async () => {
  await hall.play();
  for (const node of cluster.nodes) {
    const tables = cluster.tablesOf(node);
    const lease = cluster.sql(`select id from nodes where name = '${node.name}' and not ended`);
    const from = Date.now();
    expect(await node.stop("SIGTERM")).toBe(0);
    expect(cluster.sql(`select id from nodes where id = ${lease} and not ended`)).toBe("");
    // It may serve for a moment after the signal, so only the time since its exit is owed.
    const known = hall.outages.length;
    const exited = Date.now();
    if (tables.length > 0) await takenOver(node, "SIGTERM", from, tables);
    for (const outage of hall.outages.slice(known)) outage.from = exited;
    await node.start();
    await hall.everyGameGoesOn();
  }
  await expectNoFault();
});
