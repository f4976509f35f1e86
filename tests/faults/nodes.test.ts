// Three nodes behind Nginx. SIXFOLD_FAULTS=long gives 60 tables, and causes each fault 5 times.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Nginx } from "../deploy/nginx.ts";
import { Cluster, type Node } from "../server/support/cluster.ts";
import { eventually } from "../server/support/server.ts";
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
      insert into writes select id, new.seq, current_setting('application_name'), epoch
      from tables where id = new.table_id;
      return null;
    end $$;
    create trigger note after insert on events for each row execute function note()`);
});

afterAll(async () => {
  hall.stopPlay();
  console.log(`${hall.moves} acknowledged moves at ${hall.witnesses.length} tables, seed ${seed}`);
  await nginx.remove();
  await cluster.remove();
});

/** Every game goes on, and the log agrees with all that anyone has been told. */
async function expectNoFault(): Promise<void> {
  await cluster.whole();
  await hall.everyGameGoesOn();
  const rows = cluster.sql(`select row_to_json(e)
    from (select * from events left join participants using (table_id, seq)
          left join writes using (table_id, seq)) as e order by table_id, seq`);
  expect(hall.faults(rows)).toEqual([]);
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
    cluster
      .sql(`select id, (
          select min((body->>'at')::bigint) from events join writes using (table_id, seq)
          where table_id = id and body->>'type' = 'resumed' and writer <> '${victim.name}'
            and (body->>'at')::bigint >= ${from})
        from tables where id = any('{${tables}}') and status = 'playing'`)
      .split("\n")
      .filter(Boolean)
      .map((row) => row.split("|"))
      .map(([table, at]) => ({ table, from, to: Number(at) }));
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
