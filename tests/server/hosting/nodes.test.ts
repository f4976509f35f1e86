// What people do on one server, they can do across three.
import { afterAll, beforeAll, expect, test } from "vitest";
import { Cluster } from "../support/cluster.ts";
import { type Message, matched, type Player, said } from "../support/player.ts";
import { eventually } from "../support/server.ts";

const cluster = new Cluster();
const [a, b, c] = cluster.nodes;
beforeAll(() => cluster.start());
afterAll(() => cluster.remove());

const clock = { initial_ms: 600_000, increment_ms: 0 };

/** A game that node a drives, with White there and Black on node b. */
async function game() {
  const [white, black] = [await a.guest(), await b.guest()];
  const table = await white.create({ rules: "chess", clock });
  await black.join(table);
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  expect(cluster.tablesOf(a)).toContain(table);
  return { white, black, table };
}

const ids = (player: Player, list: string): string[] =>
  player.last("lobby")?.[list].map((summary: Message) => summary.id) ?? [];

test("a game, its refusals, resends and hints, and its rematch work through any node", async () => {
  const { white, black, table } = await game();
  const fan = await c.guest();
  await fan.watch(table);
  const seq = black.log(table).length;
  expect((await black.send("table.act", { table, seq, action: "d5" })).code).toBe("out-of-turn");

  const elsewhere = await c.tabOf(white);
  expect((await elsewhere.send("table.act", { table, seq, action: "Ke3" })).code).toBe(
    "illegal-action",
  );
  const { hint } = await elsewhere.do("table.hint", { table, seq });
  expect(hint.analysis.lines).toHaveLength(1);
  const move = { id: "knight", table, seq, action: "Nf3" };
  expect(await elsewhere.do("table.act", move)).toEqual(await white.do("table.act", move));

  await black.do("table.resign", { table });
  expect(black.last("table.update")?.status).toBe("finished");
  await eventually(() => fan.log(table)).toEqual(black.log(table));
  expect(fan.notation(table)).toEqual(["e4", "e5", "Nf3", "resign:2"]);

  const acks = await Promise.all([white, black].map((each) => each.do("table.rematch", { table })));
  const next = acks[0]?.table;
  expect(acks[1]?.table).toBe(next);
  await eventually(() => fan.last("table.rematch")?.next).toBe(next);
  await black.watch(next);
  await black.play(next, 1, "d4");
});

test("there is one lobby, which a node that starts later has whole", async () => {
  const [host, friend, visitor] = [await a.guest(), await b.guest(), await c.guest()];
  await friend.do("lobby.watch", { listed: false });
  await visitor.do("lobby.watch");
  const seats = [{ side: 2, occupant: "invite", account: friend.account.id }];
  const hidden = await host.create({ rules: "chess", listed: false, seats });
  const listed = await host.create({ rules: "classic" });
  await eventually(() => ids(friend, "mine")).toEqual([hidden]);
  await eventually(() => ids(visitor, "tables")).toContain(listed);
  expect(ids(visitor, "tables")).not.toContain(hidden);
  expect(ids(friend, "tables")).toEqual([]);

  await c.stop("SIGTERM");
  await c.start();
  await (await visitor.connect()).do("lobby.watch");
  expect(ids(visitor, "tables")).toContain(listed);
  await (await b.tabOf(host)).do("table.close", { table: listed });
  await eventually(() => ids(visitor, "tables")).not.toContain(listed);
  await cluster.whole();
});

test("a host's limit holds against a burst on all nodes at once", async () => {
  const host = await a.guest();
  const tabs = [host, await b.tabOf(host), await c.tabOf(host)];
  const create = (tab: Player) => tab.send("table.create", { rules: "chess", listed: false });
  const answers = await Promise.all(Array.from({ length: 15 }, () => tabs.map(create)).flat());
  expect(answers.filter((answer) => answer.type === "ack")).toHaveLength(20);
  expect(answers.filter((answer) => answer.code === "limit-reached")).toHaveLength(25);
});

test("chat rooms, the count of watchers and presence span the nodes", async () => {
  const { white, black, table } = await game();
  const [fan, other] = [await b.guest(), await c.guest()];
  const chat = `table:${table}`;
  for (const each of [fan, other]) await each.watch(table);
  for (const each of [white, fan]) await each.do("chat.join", { chat });
  for (const each of [white, other]) {
    await eventually(() => each.last("table.watchers")?.count).toBe(2);
  }
  const text = `"é😀"\\ <b>`;
  await black.do("chat.say", { chat, text });
  await other.do("chat.say", { chat, text: "Qh5 wins" });
  await eventually(() => [said(white), said(fan)]).toEqual([[text], ["Qh5 wins"]]);
  expect(white.last("table.update")?.absent).toBeUndefined();

  black.socket.terminate();
  await eventually(() => white.last("table.update")?.absent?.[0].presence).toBe("away");
  await (await c.tabOf(black)).watch(table);
  await eventually(() => white.last("table.update")?.absent).toBeUndefined();
});

test("a login that ends on one node is closed on all, even if the word of it is lost", async () => {
  const player = await a.guest();
  const tab = await b.tabOf(player);
  const headers = { cookie: player.cookie };
  await fetch(`${c.url}/api/v1/session`, { method: "DELETE", headers });
  await eventually(() => [player.closeCode, tab.closeCode]).toEqual([4001, 4001]);

  const [unwarned, bystander] = [await b.guest(), await b.guest()];
  // While b stands still it cannot listen again, so the word is lost for certain.
  await b.frozen(async () => {
    cluster.sql(`set client_min_messages = error;
      select pg_terminate_backend(pid, 1000) from pg_stat_activity
      where application_name like 'sixfold relay %' and datname = 'site'`);
    await fetch(`${c.url}/api/v1/session`, {
      method: "DELETE",
      headers: { cookie: unwarned.cookie },
    });
  });
  await eventually(() => unwarned.closeCode).toBe(4001);
  await bystander.do("ping");
});

test("a crash of the database ends no lease, and mirrors catch up", async () => {
  const { white, black, table } = await game();
  const leases = () => cluster.sql("select id from nodes where not ended order by id");
  const before = leases();
  await cluster.host.crashDatabase();
  await eventually(() => black.log(table).map(({ type }) => type)).toContain("resumed");
  await white.play(table, 1, "d4");
  await eventually(() => black.notation(table)).toEqual(["e4", "e5", "d4"]);
  expect(leases()).toBe(before);
});

test("an outage that outlasts the leases costs nobody a socket while the database refuses", async () => {
  const { white, black, table } = await game();
  cluster.host.sql("alter database site allow_connections false");
  cluster.host.sql("select pg_terminate_backend(pid) from pg_stat_activity where datname = 'site'");
  const since = Date.now();
  await eventually(() => white.last("status")?.available).toBe(false);
  await eventually(() => Date.now() - since).toBeGreaterThan(6000);
  cluster.host.sql("alter database site allow_connections true");
  await white.play(table, 1, "d4");
  await black.play(table, 2, "d5");
  expect([white.closeCode, black.closeCode]).toEqual([undefined, undefined]);
});

test("a party gathers across the nodes, and its team's chat spans them", async () => {
  const [one, other, rival, partner] = [
    await b.guest(),
    await c.guest(),
    await a.guest(),
    await c.guest(),
  ];
  const seek = { rules: "classic", sides: "14v25v36", fill_after_s: 3600 };
  const people = [one, other, rival, partner, await a.guest(), await b.guest()];
  for (const [i, each] of people.entries()) {
    await each.do("seek.start", { ...seek, party: { code: `pair-${i >> 1}`, size: 2 } });
  }
  const table = await matched(one);
  const chat = `team:${table}`;
  for (const each of [other, partner]) await each.do("chat.join", { chat });
  await one.do("chat.say", { chat, text: "take the core" });
  await eventually(() => said(other)).toEqual(["take the core"]);
  await rival.do("chat.say", { chat, text: "stay home" });
  await eventually(() => said(partner)).toEqual(["stay home"]);
});

test("seeks share one pool, which outlives its node, as do that node's AI games", async () => {
  const seek = { rules: "chess", clock, fill_after_s: 3600 };
  const [first, second] = [await b.guest(), await c.guest()];
  await first.do("seek.start", seek);

  const seats = [1, 2, 3, 4, 5, 6].map((side) => ({ side, occupant: "ai", level: 1 }));
  const show = await (await a.guest()).create({ rules: "classic", rounds: 200, goal: 0, seats });
  await first.watch(show);
  await a.stop("SIGKILL");
  await second.do("seek.start", seek);

  await eventually(() => first.last("seek.ended")?.table).toBeTruthy();
  await eventually(() => second.last("seek.ended")).toEqual(first.last("seek.ended"));
  const steps = first.notation(show).length;
  await eventually(() => first.notation(show).length).toBeGreaterThan(steps + 1);
  expect(first.closeCode).toBeUndefined();
});
