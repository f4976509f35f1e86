import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Caller, unexercised } from "../support/caller.ts";
import { chessGame, Player } from "../support/player.ts";
import { eventually, root, runServer, Server, temporaryFolder } from "../support/server.ts";
import { aiSeats, ME } from "./fixtures.ts";

const scratch = temporaryFolder();
const faultFile = join(scratch, "fault");
const missing = join(scratch, "missing.so");
const emulated = join(root, "build/tests/bin/libsixfold-emulated-cuda.so");
const modelled = join(root, "build/tests/bin/libsixfold-modelled-gpu.so");
const onGpu = ["--farm-backend", "cuda", "--farm-module", emulated, "--ai-book", "none"];
process.env.SIXFOLD_EMULATED_FAULT = faultFile;

const server = new Server();
afterAll(async () => {
  await server.remove();
  rmSync(scratch, { recursive: true, force: true });
});

async function restart(...args: string[]): Promise<void> {
  expect((await server.stop()) ?? 0).toBe(0);
  writeFileSync(faultFile, "");
  server.log = "";
  await server.start(args);
}

const diagnostics = async () => (await new Caller(server).ok("GET /diagnostics")).farm;
const evaluations = (work: string, on: string) =>
  server.metric(`farm_evaluations_total{work="${work}",on="${on}"}`);

/** The game must outlast the test, so it has no goal. */
async function watchAis(rules: string, level = 5) {
  const host = await new Player(server).connect();
  const seats = aiSeats("123456", { level });
  const table = await host.create({ rules, rounds: 500, goal: 0, seats });
  const playsOn = async () => {
    const steps = host.notation(table).length;
    await eventually(() => host.notation(table).length).toBeGreaterThan(steps + 6);
  };
  await playsOn();
  return { playsOn, close: () => host.do("table.close", { table }) };
}

test("forcing cuda without a device stops the start, and fails the check of the settings", () => {
  for (const more of [["--data", join(scratch, "data")], ["--check-config"]]) {
    const run = runServer("--farm-backend", "cuda", "--farm-module", missing, ...more);
    expect(run.status).toBe(2);
    expect(run.stderr).toContain(`the cuda back end cannot run: cannot load ${missing}`);
  }
  expect(runServer("--farm-backend", "gpu").stderr).toContain("auto, scalar, simd or cuda");
});

test("under auto the log, diagnostics and metrics say why the CPU works, and what it does", async (t) => {
  t.skip(!!process.env.SIXFOLD_SERVER, "a sanitized server runs the cube's network too slowly");
  await restart("--farm-module", missing);
  const farm = await diagnostics();
  expect(farm).toMatchObject({ asked: "auto", backend: "simd", device_failed: false });
  expect(farm.fallback).toContain(`cannot load ${missing}`);
  expect(server.log).toContain(`backend='simd' device='${farm.device}' fallback='cannot load`);
  const labels = `backend="simd",device="${farm.device}",fallback="${farm.fallback}"`;
  expect(await server.metric(`farm_info{asked="auto",${labels}}`)).toBe(1);

  const game = await watchAis("asgard", 8);
  await eventually(() => evaluations("cube", "cpu")).toBeGreaterThan(1000);
  expect((await diagnostics()).jobs.cube.cpu.mean_batch).toBeGreaterThan(1);
  await eventually(() => server.metric("farm_evaluations_per_second")).toBeGreaterThan(0);
  expect(await server.metric("tree_bytes")).toBeGreaterThan(0);
  await game.close();
  await eventually(() => server.metric("tree_bytes")).toBe(0);
});

test("under default settings a GPU gets over 90% of the seats' evaluations, merged across tables", async () => {
  await restart("--farm-module", modelled, "--ai-think-ms", "1000");
  const hosts = await Promise.all(Array.from({ length: 12 }, () => new Player(server).connect()));
  const seats = aiSeats("123456", { level: 8 });
  await Promise.all(hosts.map((host) => host.create({ rules: "classic", seats })));
  await eventually(() => server.metric('farm_gpu_share{work="cube"}')).toBeGreaterThan(0.9);
  expect(await evaluations("cube", "gpu")).toBeGreaterThan(9 * (await evaluations("cube", "cpu")));
  expect(await server.metric("farm_merged_total")).toBeGreaterThan(0);
  for (const host of hosts)
    await host.do("table.close", { table: host.last("table.update")?.table });
});

test("the operator's cube network is the one that judges, and a bad file is refused with its cause", async () => {
  const builtIn = readFileSync(join(root, "engine-core/eval/cube.net"));
  const file = join(scratch, "own.net");
  const check = () => runServer("--farm-cube-network", file, "--check-config");
  expect(check()).toMatchObject({ status: 2, stderr: expect.stringContaining("No such file") });
  for (const bad of ["no network", builtIn.subarray(0, -1)]) {
    writeFileSync(file, bad);
    expect(check()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/network: .*own.net/),
    });
  }

  const chancesWith = async (network: Buffer) => {
    writeFileSync(file, network);
    await restart("--farm-cube-network", file);
    const [host, spectator] = [
      await new Player(server).connect(),
      await new Player(server).connect(),
    ];
    const table = await host.create({ rules: "classic", seats: [ME, ...aiSeats("23456")] });
    await spectator.do("table.watch", { table, chances: true });
    await eventually(() => spectator.last("table.chances")).toBeDefined();
    return spectator.last("table.chances")?.chances;
  };
  // After the name and the width comes the table of pieces, of 8,192 rows.
  const altered = Buffer.from(builtIn).fill(9, 12, 12 + 8192 * builtIn.readUInt32LE(8));
  expect(await chancesWith(altered)).not.toEqual(await chancesWith(builtIn));
});

test("a finished chess game is reviewed on the GPU, with the same numbers as on the CPU", async () => {
  const quick = ["--ai-review-percent", "5"];
  await restart("--farm-backend", "scalar", ...quick);
  const { white, black, table } = await chessGame(server);
  const review = `GET /tables/${table}/review`;
  for (const [ply, move] of ["e4", "e5", "Nf3", "Qh4", "a3"].entries()) {
    await (ply % 2 === 0 ? white : black).play(table, 1 + (ply % 2), move);
  }
  expect(await new Caller(server).refusal(review)).toBe("still-playing");
  await white.do("table.resign", { table });

  const whole = await new Caller(server).ok(review);
  const { positions } = whole;
  expect(positions).toHaveLength(6);
  expect(positions[3]).toMatchObject({ side: 2, played: { notation: "Qh4" } });
  expect(positions[3].score - positions[3].played.score).toBeGreaterThan(300);
  expect(positions[4].best).toMatchObject({ action: "f3h4", notation: "Nxh4" });
  expect(positions[5].played).toBeUndefined();
  expect(unexercised("analysis")).toEqual([]);

  server.sql("delete from reviews");
  await restart(...onGpu, "--farm-stall-ms", "60000", ...quick);
  expect(await new Caller(server).ok(review)).toEqual(whole);
  expect(await evaluations("chess", "gpu")).toBeGreaterThan(150);
  expect(await server.metric("farm_queue_wait_seconds_count")).toBeGreaterThan(0);
});

test("a hint has its root ranked and its second opinion given by the farm", async () => {
  await restart(...onGpu, "--farm-stall-ms", "60000");
  const player = await new Player(server).connect();
  const table = await player.create({ rules: "chess", seats: [ME, ...aiSeats("2")] });
  const { hint } = await player.do("table.hint", { table, seq: 4 });
  expect(hint.analysis.opinions.network).toEqual(expect.any(Number));
  // The start and its 20 children, and then the start alone.
  expect((await diagnostics()).jobs.chess.gpu).toMatchObject({ batches: 2, evaluations: 22 });
});

test.each([
  ["error", "60000", "running a batch failed"],
  ["stall", "3000", "a batch took more than 3000 ms"],
])(
  "AI seats play on through a GPU's %s in mid-game, and it is taken back",
  async (fault, stallMs, cause) => {
    await restart(...onGpu, "--farm-stall-ms", stallMs, "--farm-retry-ms", "200");
    const game = await watchAis("rubik");
    expect(await diagnostics()).toMatchObject({ backend: "cuda", device: "Emulated GPU (sm_90)" });
    expect(await evaluations("cube", "gpu")).toBeGreaterThan(6);

    writeFileSync(faultFile, fault);
    await eventually(() => server.metric("farm_device_failed")).toBe(1);
    await game.playsOn();
    expect(await diagnostics()).toMatchObject({
      asked: "cuda",
      backend: "simd",
      fallback: expect.stringMatching(`Emulated GPU .* failed: ${cause}|failed its latest test`),
    });
    expect(server.log).toMatch(new RegExp(`has lost its GPU.*${cause}`));
    expect(await evaluations("cube", "cpu")).toBeGreaterThan(6);

    const before = await evaluations("cube", "gpu");
    writeFileSync(faultFile, "");
    await eventually(() => server.metric("farm_device_returns_total")).toBe(1);
    expect(await diagnostics()).toMatchObject({
      backend: "cuda",
      fallback: null,
      device_failed: false,
      device_losses: 1,
    });
    expect(server.log).toContain("has taken its GPU back");
    await eventually(() => evaluations("cube", "gpu")).toBeGreaterThan(before);
    await game.close();
    expect(await server.stop()).toBe(0);
  },
);
