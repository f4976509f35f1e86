import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Message, Player } from "../support/player.ts";
import { eventually, isRunning, root, Server, temporaryFolder } from "../support/server.ts";
import { aiSeats, configure, FakeEngine, ME } from "./fixtures.ts";

const scratch = temporaryFolder();
const fake = new FakeEngine(scratch);
const inherited = join(scratch, "inherited");
const spy = `{ env; ls -l /proc/$$/fd; grep ^Sig /proc/$$/status; } > ${inherited}.new 2>&1
  mv ${inherited}.new ${inherited}`;
const server = new Server(
  configure(
    scratch,
    `${fake.toml}options = { Hash = 8 }
    [[engines]]
    name = "Own"
    program = "${join(root, "build/bin/sixfold")}"
    arguments = ["uci"]
    processes = 2
    chess960 = true
    [[engines]]
    name = "Spy"
    program = "sh"
    arguments = ["-c", ${JSON.stringify(spy)}]`,
  ),
);
beforeAll(() => {
  process.env.PGPASSWORD = "hunter2";
  return server.start();
});
afterAll(async () => {
  await server.remove();
  rmSync(scratch, { recursive: true, force: true });
});

const guest = () => new Player(server).connect();
const fakeIsUp = () => eventually(() => server.metric('engine_threads{engine="Fake"}')).toBe(1);

/** The fake would move its a-pawn. The built-in engine takes the queen. */
const QUEEN_HANGS = "4k3/p7/8/8/8/6p1/7Q/4K3 b - - 0 1";

async function againstFake(fields: Message = {}) {
  const player = await guest();
  const seats = [ME, ...aiSeats("2", { engine: "Fake" })];
  const table = await player.create({ rules: "chess", position: QUEEN_HANGS, seats, ...fields });
  await eventually(() => player.notation(table)).toHaveLength(1);
  return { player, table, move: player.notation(table)[0] };
}

test("clients learn the engines' names, and nothing else about them", async () => {
  expect((await guest()).last("hello")?.engines).toEqual([
    { name: "Fake", rules: ["chess/1"] },
    { name: "Own", rules: ["chess/1", "chess960/1"] },
    { name: "Spy", rules: ["chess/1"] },
  ]);
});

test("an outside engine plays its seat, with its options and clock, and the records name it", async () => {
  await fakeIsUp();
  const { player, table, move } = await againstFake({
    clock: { initial_ms: 600_000, increment_ms: 3000 },
  });
  expect(move).toBe("a5");
  expect(player.log(table).at(-1)).not.toHaveProperty("stand_in_level");
  expect(fake.heard).toContain("setoption name Hash value 8");
  // Some engines would spend all of a movetime on every move, and lose on time.
  expect(fake.heard).toMatch(/^go wtime \d+ btime \d+ winc 3000 binc 3000$/m);

  await player.do("table.resign", { table });
  const read = async (path: string) =>
    (await fetch(`${server.url}/api/v1/tables/${table}/${path}`)).text();
  expect(await read("game.pgn")).toContain('[Black "Fake"]');
  const occupant = { kind: "ai", level: 8, engine: "Fake" };
  expect(JSON.parse(await read("result")).seats[1].occupant).toEqual(occupant);
});

test("an engine is refused where it cannot play", async () => {
  const player = await guest();
  const create = (rules: string, engine: string) =>
    player.send("table.create", { rules, seats: aiSeats("2", { engine }) });
  expect(await create("chess", "Other")).toMatchObject({ code: "no-such-engine" });
  expect(await create("classic", "Fake")).toMatchObject({ code: "not-allowed" });
  const table = await player.create({ rules: "chess960" });
  const seat = (engine: string) => player.send("table.seat-ai", { table, side: 2, engine });
  expect(await seat("Fake")).toMatchObject({ code: "not-allowed" });
  expect(await seat("Own")).toMatchObject({ type: "ack" });
});

test("Sixfold's own program plays Chess960 as an outside engine", async () => {
  await eventually(() => server.metric('engine_threads{engine="Own"}')).toBe(2);
  const host = await guest();
  const table = await host.create({ rules: "chess960", seats: aiSeats("12", { engine: "Own" }) });
  await eventually(() => host.notation(table).length).toBeGreaterThan(6);
  await host.do("table.close", { table });
  const searches = 'thought_seconds_count{engine="Own",purpose="exhibition"}';
  expect(await server.metric(searches)).toBeGreaterThan(6);
});

test.each([
  ["die", "has ended"],
  ["hang", "did not answer in time"],
  ["babble", "wrote a line without end"],
  ["cheat", "chose the illegal move"],
] as const)(
  "an engine made to %s is replaced for one move, which the record says, and restarted",
  async (fault, cause) => {
    await fakeIsUp();
    const { pid } = fake;
    fake.fault = fault;
    const { player, table, move } = await againstFake();
    expect(move).toBe("gxh2");
    expect(player.log(table).at(-1)).toMatchObject({ stand_in_level: 8 });
    const pgn = await fetch(`${server.url}/api/v1/tables/${table}/game.pgn`);
    expect(await pgn.text()).toMatch(/gxh2 { ?Played by Sixfold AI level 8 ?}/);
    await eventually(() => server.log).toContain(`Fake 1 ${cause}`);
    await eventually(() => isRunning(pid)).toBe(false);

    fake.fault = "";
    await fakeIsUp();
    expect((await againstFake()).move).toBe("a5");
  },
);

test("a hung engine does not lose on time with less on its clock than it takes to give it up", async () => {
  await fakeIsUp();
  const { pid } = fake;
  fake.fault = "hang";
  const { move } = await againstFake({ clock: { initial_ms: 1900, increment_ms: 0 } });
  expect(move).toBe("gxh2");
  expect(await server.metric('engine_fallbacks_total{cause="short-clock"}')).toBeGreaterThan(0);
  await eventually(() => isRunning(pid)).toBe(false);
  fake.fault = "";
});

test("an engine that cannot start is tried ever more seldom, while its games and hints go on", async () => {
  await fakeIsUp();
  fake.fault = "no-start";
  process.kill(fake.pid);
  expect((await againstFake()).move).toBe("gxh2");
  const { player, table, move } = await againstFake();
  expect(move).toBe("gxh2");
  const seq = player.log(table).length;
  const { hint } = await player.do("table.hint", { table, seq, engine: "Fake" });
  expect(hint.engine).toBeUndefined();

  const pauses = () =>
    Array.from(server.log.matchAll(/start engine='Fake'.*retry_ms='(\d+)'/g), ([, ms]) =>
      Number(ms),
    );
  await eventually(() => pauses().length).toBeGreaterThan(1);
  expect(pauses()[1]).toBe(2 * (pauses()[0] ?? 0));
  fake.fault = "";
  await fakeIsUp();
});

test("a hint from an outside engine has its line and telemetry, and Sixfold's two opinions", async () => {
  await fakeIsUp();
  const player = await guest();
  const table = await player.create({ rules: "chess", seats: [ME, ...aiSeats("2")] });
  const { hint } = await player.do("table.hint", { table, seq: 4, engine: "Fake" });
  expect(hint).toMatchObject({
    engine: "Fake",
    analysis: {
      lines: [{ score: 42, actions: ["a2a3"], notation: ["a3"] }],
      depth: 7,
      nodes: 1234,
      opinions: { classical: expect.any(Number), network: expect.any(Number) },
    },
  });
});

test("an engine inherits no secret, no socket but its own, and no ignored signal", async () => {
  await eventually(() => existsSync(inherited)).toBe(true);
  const seen = readFileSync(inherited, "utf8");
  expect(seen).toContain("PATH=");
  expect(seen).not.toContain("hunter2");
  // The shell keeps its own copies from 10 up.
  expect(seen).toMatch(/ 0 -> socket/);
  expect(seen).not.toMatch(/ [3-9] -> |anon_inode/);
  expect(new Set(seen.match(/socket:\[\d+\]/g)).size).toBeLessThanOrEqual(2);
  expect(seen).toMatch(/^SigIgn:\s+0+$/m);
});

test("engines end with the server, and a game goes on after its engine is no longer offered", async () => {
  await fakeIsUp();
  const { player, table } = await againstFake();
  expect(await server.stop()).toBe(0);
  expect(isRunning(fake.pid)).toBe(false);

  await server.start([]);
  await player.connect();
  await player.watch(table);
  await player.play(table, 1, "Qh3");
  await eventually(() => player.notation(table)).toHaveLength(3);
  expect(await server.metric('engine_fallbacks_total{cause="unknown-engine"}')).toBe(1);
});

test("an engine that is mute from its start holds up neither a move nor the server's stop", async () => {
  await server.stop();
  await server.start(
    configure(scratch, '[[engines]]\nname = "Fake"\nprogram = "sleep"\narguments = ["60"]'),
  );
  server.log = "";
  expect((await againstFake()).move).toBe("gxh2");
  expect(await server.stop()).toBe(0);
  // Its ten seconds to answer never ran out.
  expect(server.log).not.toContain("cannot start");
});
