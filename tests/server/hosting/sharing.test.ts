import { afterAll, beforeAll, expect, test } from "vitest";
import { Cluster } from "../support/cluster.ts";
import { chessGame } from "../support/player.ts";
import { eventually } from "../support/server.ts";

const cluster = new Cluster();
const [a, b, c] = cluster.nodes;
beforeAll(async () => {
  await cluster.host.start();
  cluster.host.sql("create database site");
  await a.start();
});
afterAll(() => cluster.remove());

test("new nodes take their share of the tables, and no player loses a socket or a move", async () => {
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  const games = await Promise.all(Array.from({ length: 36 }, () => chessGame(a, { clock })));
  const round = (whites: string, blacks: string) =>
    Promise.all(
      games.map(async ({ white, black, table }) => {
        await white.play(table, 1, whites);
        await black.play(table, 2, blacks);
      }),
    );
  const shares = () => Promise.all([a, b].map((node) => node.metric("owned_tables")));
  await round("e4", "e5");

  await b.start();
  await round("d4", "d5");
  await eventually(shares).toEqual([18, 18]);
  await c.start();
  await eventually(() => c.metric("owned_tables")).toBe(12);
  await round("c4", "c5");

  expect(await shares()).toEqual([12, 12]);
  for (const { white, black, table } of games) {
    await eventually(() => white.notation(table).join(" ")).toBe("e4 e5 d4 d5 c4 c5");
    expect([white.closeCode, black.closeCode]).toEqual([undefined, undefined]);
  }
  for (const node of cluster.nodes) {
    expect([await node.metric("live_tables"), await node.metric("tables_lost_total")]).toEqual([
      36, 0,
    ]);
  }
});
