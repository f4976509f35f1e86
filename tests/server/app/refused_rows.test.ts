// Rows that PostgreSQL refuses however often they are offered.
import { afterEach, beforeEach, expect, test } from "vitest";
import { whiteWins } from "../support/caller.ts";
import { chessGame, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

let server: Server;
beforeEach(async () => {
  server = await new Server().start();
});
afterEach(() => server.remove());

/** Has PostgreSQL refuse the rows of a relation that meet a condition. Returns the cure. */
function refuse(relation: string, condition: string): () => void {
  server.sql(`
    create function refuse() returns trigger language plpgsql as $$ begin raise 'not this one'; end $$;
    create trigger refuse before insert or update on ${relation} for each row
      when (${condition}) execute function refuse()`);
  return () => server.sql(`drop trigger refuse on ${relation}`);
}

/** Watches a table as soon as it can be watched. */
async function rejoin(player: Player, table: string): Promise<void> {
  await player.connect();
  await eventually(async () => (await player.send("table.watch", { table })).type).toBe("ack");
}

test("a refused move stops its table alone, even in a shared commit, until the cause is gone", async () => {
  const games = await Promise.all(Array.from({ length: 6 }, () => chessGame(server)));
  const { table, white, black } = games[3] as (typeof games)[number];
  const cure = refuse("live_tables", `new.id = '${table}' and new.last_seq > 4`);
  const answers = await Promise.all(
    games.map((game) => game.white.send("table.act", { table: game.table, seq: 4, action: "e4" })),
  );
  expect(answers.map(({ code = "ack" }) => code).join()).toBe("ack,ack,ack,unavailable,ack,ack");
  expect(answers[3]?.message).toContain("cannot store it");
  expect(black.notation(table)).toEqual([]);
  await eventually(() => server.log).toMatch(new RegExp(`table='${table}' cause=.*not this one`));
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);

  // Asking again and again does not load it again and again.
  await white.connect();
  const move = { table, seq: 4, action: "e4" };
  for (let i = 0; i < 20; i++)
    expect((await white.send("table.act", move)).code).toBe("unavailable");
  expect(await server.metric("tables_stopped_total")).toBeLessThan(6);
  expect(await server.metric("tables_lost_total")).toBe(0);

  cure();
  await rejoin(white, table);
  await white.play(table, 1, "e4");
});

test("the operator can end a table whose move is refused", async () => {
  const { white, table } = await chessGame(server);
  refuse("live_tables", "position('e2e4' in new.tail) > 0");
  await white.send("table.act", { table, seq: 4, action: "e4" });
  expect(server.admin("end-table", table)).toMatchObject({ status: 0, stderr: "" });
});

test("a table that cannot be taken keeps no server from starting, and no other table from going on", async () => {
  const [stuck, sound] = [await chessGame(server), await chessGame(server)];
  const cure = refuse("live_tables", `new.id = '${stuck.table}'`);
  await server.stop();
  await server.start();
  expect(await server.metric("owned_tables")).toBe(1);
  expect(server.log).toContain(`a table cannot be taken table='${stuck.table}'`);
  await rejoin(sound.white, sound.table);
  await sound.white.play(sound.table, 1, "e4");
  cure();
  await eventually(() => server.metric("owned_tables")).toBe(2);
});

test("a refused result holds up no other result", async () => {
  const [ann, bob] = [await new Player(server).connect(), await new Player(server).connect()];
  refuse("results", "not new.listed");
  const refused = await whiteWins(ann, bob, { listed: false });
  const stored = await whiteWins(ann, bob);
  await eventually(() => server.sql("select table_id from results")).toBe(stored);
  expect(server.log).toContain(`a table cannot be settled table='${refused}'`);
});
