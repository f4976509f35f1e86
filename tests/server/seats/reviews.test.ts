import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, password, whiteWins } from "../support/caller.ts";
import { Cluster, type Node } from "../support/cluster.ts";
import { type Message, Player } from "../support/player.ts";
import { eventually } from "../support/server.ts";
import { aiSeats } from "./fixtures.ts";

const quick = ["--ai-review-percent", "2"];
const cluster = new Cluster(quick);
const [a, b, c] = cluster.nodes;
beforeAll(() => cluster.start());
afterAll(() => cluster.remove());

const review = (node: Node, table: string, query = "") =>
  new Caller(node).call(`GET /tables/${table}/review${query}`);
const chess = async () => whiteWins(await a.guest(), await a.guest(), { listed: false });
const stored = (table: string) =>
  cluster.sql(`select body from reviews where table_id = '${table}'`);

async function computed(): Promise<number> {
  const series = 'reviews_total{result="done"}';
  return (await a.metric(series)) + (await b.metric(series));
}

async function restart(node: Node, ...args: string[]): Promise<void> {
  await node.stop();
  await node.start(["--database", node.databaseUrl, ...args]);
}

test("a crowd on two nodes gets one review, which is computed once and stored", async () => {
  const table = await chess();
  const replies = await Promise.all([a, b, a, b, a, b].map((node) => review(node, table)));
  expect(replies[0]?.body.positions).toHaveLength(3);
  for (const { text } of [...replies, await review(b, table, "?wait=0")]) {
    expect(text).toBe(stored(table));
  }
  expect(await computed()).toBe(1);
});

test("a cube game is reviewed through the farm, and goes on when the asker has left", async () => {
  const host = await a.guest();
  const seats = aiSeats("14", { level: 1 });
  const table = await host.create({ rules: "classic", sides: "14", rounds: 10, seats });
  await eventually(() => host.log(table).at(-1)?.type).toBe("finished");
  const steps = host.notation(table);

  expect(await review(b, table, "?wait=0")).toMatchObject({ status: 202, body: { done: 0 } });
  await eventually(() => stored(table)).not.toBe("");
  const { positions, sides } = (await review(a, table)).body;
  expect(positions.map(({ played }: Message) => played?.notation)).toEqual([...steps, undefined]);
  expect(sides).toMatchObject([{ side: 1 }, { side: 4 }]);
  const evaluations = await b.metric('farm_evaluations_total{work="cube",on="cpu"}');
  expect(evaluations).toBeGreaterThan(2 * steps.length);
});

test("another node's claim shows as progress, and is taken over once it has run out", async () => {
  const table = await chess();
  await review(a, table);
  const whole = stored(table);
  const change = (set: string) =>
    cluster.sql(`update reviews set ${set} where table_id = '${table}'`);
  change("body = null, done = 2, claimed_until = now() + interval '1 hour'");
  expect(await review(b, table, "?wait=0")).toMatchObject({ body: { done: 2, total: 3 } });

  const patient = review(b, table);
  change("claimed_until = now()");
  expect((await patient).text).toBe(whole);

  change(`version = version - 1, body = '{}'`);
  expect((await review(a, table)).text).toBe(whole);
});

test("a review names nobody, outlasts its players' accounts, and goes with its game", async () => {
  const ada = await new Caller(a).register("Adalbert");
  const table = await whiteWins(await ada.player(), await a.guest());
  const { text } = await review(a, table);
  for (const trace of ["Adalbert", ada.account.id]) expect(text).not.toContain(trace);
  await ada.ok("POST /account/delete", { password });
  expect(stored(table)).toBe(text);
  cluster.sql(`delete from tables where id = '${table}'`);
  expect((await review(b, table)).body.code).toBe("not-found");
});

test.each(["?wait=51", "?wait=-1", "?wait=soon"])("%s is refused with its cause", async (query) => {
  const { status, body } = await review(a, "any", query);
  expect([status, body.message]).toEqual([400, expect.stringContaining("from 0 to 50")]);
});

test("a long review tells other nodes its progress, and does not hold up a stop", async (t) => {
  t.skip(!!process.env.SIXFOLD_SERVER, "a sanitized server runs the cube's network too slowly");
  const host = await a.guest();
  const table = await host.create({
    rules: "classic",
    rounds: 10,
    seats: aiSeats("123456", { level: 1 }),
  });
  await eventually(() => host.log(table).at(-1)?.type).toBe("finished");
  await restart(c, "--ai-review-percent", "1000");
  expect((await review(c, table, "?wait=0")).status).toBe(202);
  await eventually(async () => (await review(a, table, "?wait=1")).body.done).toBeGreaterThan(0);
  expect(await c.stop()).toBe(0);
  expect((await review(a, table)).body.positions).toHaveLength(host.notation(table).length + 1);
});

test("an address may start only so many reviews, and read any that is stored", async () => {
  await restart(c, ...quick, "--rate-scale", "1");
  const host = await new Player(a).connect();
  const [tables, codes] = [[] as string[], [] as string[]];
  while (!codes.includes("rate-limited") && tables.length < 30) {
    const table = await host.create({ rules: "chess" });
    await host.do("table.close", { table });
    tables.push(table);
    codes.push((await review(c, table)).body.code);
  }
  expect(codes.indexOf("rate-limited")).toBeGreaterThanOrEqual(20);
  const [first = "", last = ""] = [tables[0], tables.at(-1)];
  expect((await review(c, first)).status).toBe(200);

  await restart(c, "--ai-review-percent", "0");
  expect((await review(c, first)).status).toBe(200);
  expect((await review(c, last)).body.message).toContain("reviews no games");
});
