// Blocks, readiness and an address's share of the site hold across nodes.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import { Cluster } from "../support/cluster.ts";
import { eventually } from "../support/server.ts";

const cluster = new Cluster(["--rate-scale", "1", "--max-tables", "8"]);
const [a, b, c] = cluster.nodes;
beforeAll(() => cluster.start());
afterAll(() => cluster.remove());

test("a block made on one node clears a table on another, and bars a seat from a third", async () => {
  const blocker = await new Caller(b).asGuest();
  const [host, pest] = [await a.tabOf(await blocker.player()), await c.guest()];
  const table = await host.create({ rules: "classic", sides: "135" });
  await pest.join(table);
  await eventually(() => b.metric("live_tables")).toBe(1);
  await blocker.ok(`PUT /account/relations/${pest.account.id}`, { kind: "block" });
  await eventually(() => host.log(table).at(-1)?.type).toBe("vacated");
  expect((await pest.send("table.sit", { table })).code).toBe("not-allowed");
  await host.do("table.close", { table });
});

test("an address has one share, however many nodes it asks at once", async () => {
  await eventually(() => a.metric("live_tables")).toBe(0);
  const hosts = await Promise.all(cluster.nodes.map((node) => node.guest()));
  const open = () =>
    Promise.all(hosts.map((host) => host.send("table.create", { rules: "chess" })));
  const answers = [...(await open()), ...(await open()), ...(await open())];
  const opened = answers.flatMap((answer) => answer.table ?? []);
  expect(opened.length).toBeGreaterThanOrEqual(3);
  expect(opened.length).toBeLessThanOrEqual(4);
  for (const [i, { table }] of answers.entries()) {
    if (table) await hosts[i % hosts.length]?.do("table.close", { table });
  }
});

test("a player whose node dies is no longer ready", async () => {
  const [host, rival] = [await a.guest(), await c.guest()];
  const table = await host.create({ rules: "chess", ready_check: true });
  await rival.join(table);
  await rival.do("table.ready", { table, ready: true });
  await c.stop("SIGKILL");
  await eventually(() => host.log(table).at(-1)).toMatchObject({ side: 2, ready: false });
});
