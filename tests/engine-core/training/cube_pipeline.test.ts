import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const root = join(import.meta.dirname, "../../..");
const python = process.env.SIXFOLD_TRAINING_PYTHON ?? "";
const trainer = join(root, "engine-core/training/cube_train.py");
const generator = join(root, "build/bin/sixfold-cube-data");
const network = join(root, "engine-core/eval/cube.net");
const folder = mkdtempSync(join(tmpdir(), "sixfold-training-"));

afterAll(() => rmSync(folder, { recursive: true }));

test("the committed cube network is the one that its recipe describes", () => {
  const recipe = JSON.parse(readFileSync(join(root, "engine-core/eval/cube.json"), "utf8"));
  expect(createHash("sha256").update(readFileSync(network)).digest("hex")).toBe(recipe.sha256);
});

test("cube self-play repeats with one seed and varies with another", () => {
  const play = (seed: string) => spawnSync(generator, ["play", "200", seed, network]).stdout;
  expect(play("1").length).toBe(200 * 376);
  expect(play("1").equals(play("1"))).toBe(true);
  expect(play("1").equals(play("2"))).toBe(false);
});

test("the cube generator refuses a file that is no network, and input that is no samples", () => {
  const wrongFile = spawnSync(generator, ["play", "1", "1", trainer], { encoding: "utf8" });
  expect(wrongFile.status).toBe(2);
  expect(wrongFile.stderr).toContain("not a cube network");
  const wrongInput = spawnSync(generator, ["score", network], { input: "x".repeat(376) });
  expect(wrongInput.status).toBe(2);
});

test.skipIf(!python)(
  "the cube trainer learns, exports, and finds that the C++ agrees",
  () => {
    const output = ["--output", join(folder, "net.net")];
    const size = ["--generations", "2", "--positions", "10000"];
    const trained = spawnSync(python, [trainer, ...output, ...size], { encoding: "utf8" });
    expect(trained.status, trained.stderr).toBe(0);
    const recipe = JSON.parse(readFileSync(join(folder, "net.json"), "utf8"));
    expect(recipe.positions_equal_in_cpp).toBe(10000);
    const last = recipe.generations[1];
    expect(last.validation_loss).toBeLessThan(last.without_network);
  },
  120_000,
);
