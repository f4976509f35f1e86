import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { blockCommits, commitIsWaiting } from "../support/commits.ts";
import { chessGame, Player } from "../support/player.ts";
import { eventually, isRunning, root, Server } from "../support/server.ts";
import { isStep, storedEvents } from "../support/stored_log.ts";

let server: Server;
beforeEach(async () => {
  server = await new Server().start();
});
afterEach(() => server.remove());

/** Nothing happens to this one. */
const control = new Server();
beforeAll(() => control.start());
afterAll(() => control.remove());

async function rejoin(table: string, ...players: Player[]): Promise<void> {
  for (const player of players) await (await player.connect()).watch(table);
}

test("after kill -9 the game goes on with every acknowledged move, and no time is charged", async () => {
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  const { white, black, table } = await chessGame(server, { clock });
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  const move = { id: "knight", table, seq: black.log(table).length, action: "Nf3" };
  const ack = await white.do("table.act", move);
  const postgres = server.postgresPid;

  await server.stop("SIGKILL");
  await eventually(() => isRunning(postgres)).toBe(false);
  await server.start();
  await rejoin(table, white, black);
  expect(black.notation(table)).toEqual(["e4", "e5", "Nf3"]);
  expect(await white.do("table.act", move)).toEqual(ack);

  await black.do("table.act", { table, seq: ack.seq, action: "Nc6" });
  // The whole turn lay within the outage and the grace after it, or nearly.
  const [resumed, played] = ["resumed", "stepped"].map((type) =>
    black.log(table).findLast((event) => event.type === type),
  );
  const beyondGrace = Math.max(0, played?.at - resumed?.at - 5000);
  const beforeOutage = Math.max(0, resumed?.since - black.log(table)[ack.seq - 1]?.at);
  expect(600_000 - played?.clock_ms).toBeLessThanOrEqual(beforeOutage + beyondGrace);
});

test("AI seats go on by themselves after a crash of server and database together", async () => {
  const watcher = await new Player(server).connect();
  const seats = [1, 2, 3, 4, 5, 6].map((side) => ({ side, occupant: "ai", level: 8 }));
  const table = await watcher.create({ rules: "classic", rounds: 20, seats });
  await eventually(() => watcher.notation(table).length).toBeGreaterThan(5);

  process.kill(server.postgresPid, "SIGKILL");
  await server.stop("SIGKILL");
  await eventually(() => watcher.closeCode).toBeDefined();
  const seen = watcher.log(table);
  await server.start();

  const newcomer = await new Player(server).connect();
  await newcomer.watch(table);
  await eventually(() => newcomer.last("table.update")?.status).toBe("finished");
  expect(newcomer.log(table).slice(0, seen.length)).toEqual(seen);
});

test("nobody hears of a move until PostgreSQL has it", async () => {
  const { white, black, table } = await chessGame(server);
  const release = await blockCommits(server);
  const played = white.play(table, 1, "e4");
  await commitIsWaiting(server);
  await Promise.all([white.do("ping"), black.do("ping")]);
  expect([...white.notation(table), ...black.notation(table)]).toEqual([]);

  release();
  await played;
  await eventually(() => black.notation(table)).toEqual(["e4"]);
});

test("a commit that PostgreSQL dies in is finished when it is back", async () => {
  const clock = { initial_ms: 600_000, increment_ms: 0 };
  const { white, black, table } = await chessGame(server, { clock });
  const release = await blockCommits(server);
  const played = white.play(table, 1, "e4");
  await commitIsWaiting(server);
  await server.crashDatabase();

  await played;
  release();
  await black.play(table, 2, "e5");
  expect(storedEvents(server).flatMap(({ notation }) => notation ?? [])).toEqual(["e4", "e5"]);
});

test("a commit that succeeds while its answer is lost is stored once, and told once", async () => {
  const { white, black, table } = await chessGame(server);
  // A standby that never comes: PostgreSQL commits, and holds back its answer.
  server.sql("alter system set synchronous_standby_names = 'nobody'");
  server.sql("select pg_reload_conf()");
  const held = "from pg_stat_activity where wait_event = 'SyncRep'";
  await eventually(() => server.sql("show synchronous_standby_names")).toBe("nobody");
  const played = white.play(table, 1, "e4");
  await eventually(() =>
    server.sql(`select count(*) ${held} and query like '%with more as%'`),
  ).toBe("1");
  expect(black.notation(table)).toEqual([]);

  server.sql("alter system reset synchronous_standby_names");
  await server.crashDatabase();
  await played;
  await black.play(table, 2, "e5");
  expect(black.notation(table)).toEqual(["e4", "e5"]);
  expect(storedEvents(server).filter(isStep)).toHaveLength(2);
  expect(server.log).toContain("cannot commit");
});

/** A game in which White is to move, with two seconds left. */
async function closeToTheFlag(at = server, prepare = () => {}) {
  const game = await chessGame(at, { clock: { initial_ms: 2000, increment_ms: 0 } });
  prepare();
  await game.white.play(game.table, 1, "e4");
  await game.black.play(game.table, 2, "e5");
  return game;
}

/** Waits until the flag has fallen in such a game that began later, on the control server. */
async function pastTheFlag(): Promise<void> {
  const { black, table } = await closeToTheFlag(control);
  await eventually(() => black.notation(table)).toContain("timeout:1");
}

async function whileFrozen(pids: number[], body: () => Promise<void>): Promise<void> {
  try {
    for (const pid of pids) process.kill(pid, "SIGSTOP");
    await body();
  } finally {
    for (const pid of pids) process.kill(pid, "SIGCONT");
  }
}

test("no flag falls while the database hangs, whoever asks, and everyone is told", async () => {
  let backends: number[] = [];
  const { white, black, table } = await closeToTheFlag(server, () => {
    const query = "select pid from pg_stat_activity where application_name = 'sixfold'";
    backends = server.sql(query).split("\n").map(Number);
  });
  const nudges = setInterval(() => black.send("table.reject-offer", { table, offer: "stop" }), 100);
  await whileFrozen(backends, async () => {
    await eventually(() => black.last("status")?.available).toBe(false);
    await pastTheFlag();
  }).finally(() => clearInterval(nudges));
  await eventually(() => black.last("table.update")?.clock_starts_in_ms).toBeGreaterThan(0);
  expect(black.last("status")?.available).toBe(true);
  await white.play(table, 1, "d4");
});

test("a server that stands still charges nobody for it", async () => {
  const { white, table } = await closeToTheFlag();
  let played: Promise<unknown> | undefined;
  await whileFrozen([server.pid], async () => {
    played = white.play(table, 1, "d4");
    await pastTheFlag();
  });
  await played;
  expect(white.notation(table)).toEqual(["e4", "e5", "d4"]);
});

test("no flag falls while a stopping server waits for a slow socket", async () => {
  await server.stop();
  await server.start(["--node-drain-ms", "15000"]);
  const { white, black, table } = await closeToTheFlag();
  black.socket.pause();
  const stopped = server.stop("SIGTERM");
  await pastTheFlag();
  black.socket.terminate();
  expect(await stopped).toBe(0);
  await server.start();
  await rejoin(table, white);
  await white.play(table, 1, "d4");
});

test("a server that has lost a table cannot write to it, and sends its clients away", async () => {
  const { white, black, table } = await chessGame(server);
  server.sql("update live_tables set epoch = epoch + 1, owner = 'another'");
  const answer = await white.send("table.act", { table, seq: 4, action: "e4" });
  expect(answer.code).toBe("unavailable");
  await eventually(() => black.closeCode).toBe(1012);
  expect(black.notation(table)).toEqual([]);
  expect(storedEvents(server)).toHaveLength(4);
});

test("a table keeps the rules it was opened with when the operator withdraws them", async () => {
  const printed = spawnSync(join(root, "build/bin/sixfold"), ["rules", "training"]);
  const file = join(server.data, "drill.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(String(printed.stdout)), id: "drill/1" }));
  await server.stop();
  await server.start(["--rules", file]);
  const player = await new Player(server).connect();
  expect(player.last("hello")?.rules.at(-1).key).toBe("drill");
  const table = await player.create({ rules: "drill" });

  await server.stop();
  await server.start();
  await rejoin(table, player);
  expect((await player.send("table.create", { rules: "drill" })).code).toBe("unknown-rules");
  await player.play(table, 1, "d31d33");
  expect(player.log(table)[0]?.rules).toBe("drill/1");
});
