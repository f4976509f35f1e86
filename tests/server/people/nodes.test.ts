// Who is online, and whose move it is, are known on every node.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import { Cluster } from "../support/cluster.ts";
import { eventually } from "../support/server.ts";

const cluster = new Cluster();
const [a, b, c] = cluster.nodes;
beforeAll(() => cluster.start());
afterAll(() => cluster.remove());

test("a member is online, once, while any node has a socket of theirs", async () => {
  const first = await (await new Caller(a).register("Roamer")).player();
  const second = await b.tabOf(first);
  const online = async () => (await new Caller(c).ok("GET /players")).players;
  expect(await online()).toMatchObject([{ account: { name: "Roamer" }, online: true }]);
  first.socket.close();
  await eventually(() => first.closeCode).toBeDefined();
  expect((await new Caller(a).ok("GET /players?name=roam")).players).toMatchObject([
    { online: true },
  ]);
  second.socket.close();
  await eventually(online).toEqual([]);
});

test("turns follow a game on another node, also after that node has gone", async () => {
  const [white, black] = [await a.guest(), await b.guest()];
  const lookout = await c.tabOf(black);
  const turns = () => lookout.last("turns")?.turns;
  await lookout.do("turns.watch");
  const table = await white.create({ rules: "chess" });
  await black.join(table);
  await white.play(table, 1, "e4");
  await eventually(turns).toEqual([{ table, left_ms: null }]);
  await black.play(table, 2, "e5");
  await eventually(turns).toEqual([]);

  expect(cluster.tablesOf(a)).toEqual([table]);
  await a.stop();
  const moved = await b.tabOf(white);
  await moved.watch(table);
  await moved.play(table, 1, "Nf3");
  await eventually(turns).toEqual([{ table, left_ms: null }]);
  await moved.do("table.resign", { table });
  await eventually(turns).toEqual([]);
});
