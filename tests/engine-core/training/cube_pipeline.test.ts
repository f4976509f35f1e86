import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";

const root = join(import.meta.dirname, "../../..");
const python = process.env.SIXFOLD_TRAINING_PYTHON ?? "";
const trainer = join(root, "engine-core/training/cube_train.py");
const generator = join(root, "build/bin/sixfold-cube-data");
const network = join(root, "engine-core/eval/cube.net");
const folder = mkdtempSync(join(tmpdir(), "sixfold-training-"));
const sampleBytes = 2280;

afterAll(() => rmSync(folder, { recursive: true }));

const generate = (words: string[], input?: string) =>
  spawnSync(generator, words, { input, env: { ...process.env, CUDA_VISIBLE_DEVICES: "" } });

test("the committed cube network is the one that its record describes", () => {
  const record = JSON.parse(readFileSync(join(root, "engine-core/eval/cube.json"), "utf8"));
  expect(createHash("sha256").update(readFileSync(network)).digest("hex")).toBe(record.sha256);
});

test("cube self-play writes whole games, repeats with one seed and varies with another", () => {
  const play = (seed: string) => generate(["play", network, "1", "20", "16", seed]).stdout;
  const samples = play("1");
  expect(samples.length % sampleBytes).toBe(0);
  expect(samples.length).toBeGreaterThanOrEqual(20 * sampleBytes);
  expect(samples.equals(play("1"))).toBe(true);
  expect(samples.equals(play("2"))).toBe(false);
});

test("in the gate's match a network scores exactly half against itself", () => {
  const scores = generate(["match", network, network, "3", "2", "1"]).stdout.toString();
  expect(scores.trim().split("\n").map(Number)).toEqual([0.5, 0.5, 0.5]);
});

test("the cube generator refuses a file that is no network, and input that is no samples", () => {
  const wrongFile = generate(["play", trainer, "1", "1", "16", "1"]);
  expect(wrongFile.status).toBe(2);
  expect(wrongFile.stderr.toString()).toContain("not a cube network");
  expect(generate(["score", network], "x".repeat(sampleBytes)).status).toBe(2);
});

test.skipIf(!python)(
  "the cube trainer beats a blank network, goes on where it stopped, and grows wider",
  () => {
    const train = (...words: string[]) => {
      const size = ["--positions", "6000", "--simulations", "16", "--gate-pairs", "8"];
      return spawnSync(python, [trainer, folder, ...size, "--reuse", "8", ...words], {
        encoding: "utf8",
        env: { ...process.env, PATH: `${dirname(generator)}:${process.env.PATH}` },
      });
    };
    const first = train("--until", "2", "--width", "32");
    expect(first.status, first.stderr).toBe(0);
    const second = train("--until", "3", "--width", "64");
    expect(second.status, second.stderr).toBe(0);

    const history = JSON.parse(readFileSync(join(folder, "history.json"), "utf8"));
    expect(history.map((entry: { width: number }) => entry.width)).toEqual([32, 32, 64]);
    expect(history[1].gate).toBeGreaterThan(0.6);
    expect(history[2].rounding).toBeLessThan(0.5);
    expect(readdirSync(folder)).toContain("best.net");
    expect(train("--until", "4", "--width", "32").stderr).toContain("at least 64");

    const [best, averager] = [join(folder, "best.net"), join(dirname(trainer), "cube_mean.py")];
    const mean = (other: string) =>
      spawnSync(python, [averager, folder, other], { encoding: "utf8" });
    expect(mean(network).stderr).toContain("differ in width");
    expect(mean(best).status).toBe(0);
    expect(readFileSync(join(folder, "mean.net")).equals(readFileSync(best))).toBe(true);
  },
  180_000,
);
