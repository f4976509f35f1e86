import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const root = join(import.meta.dirname, "../../..");
const python = process.env.SIXFOLD_TRAINING_PYTHON ?? "";
const trainer = join(root, "engine-core/training/chess_train.py");
const generator = join(root, "build/bin/sixfold-chess-data");
const folder = mkdtempSync(join(tmpdir(), "sixfold-training-"));

afterAll(() => rmSync(folder, { recursive: true }));

function run(program: string, ...words: string[]) {
  return spawnSync(program, words, { cwd: folder, encoding: "utf8" });
}

test("the committed chess network is the one that its recipe describes", () => {
  const recipe = JSON.parse(readFileSync(join(root, "engine-core/eval/chess.json"), "utf8"));
  const network = readFileSync(join(root, "engine-core/eval/chess.nnue"));
  expect(createHash("sha256").update(network).digest("hex")).toBe(recipe.sha256);
  expect(network.length).toBeLessThan(2_000_000);
});

test("a UCI engine labels data, and no data file is overwritten", () => {
  const engine = ["--engine", join(root, "build/bin/sixfold"), "--argument", "uci"];
  expect(run(generator, "uci.bin", "--positions", "300", ...engine).status).toBe(0);
  const again = run(generator, "uci.bin", "--positions", "1");
  expect(again.status).toBe(2);
  expect(again.stderr).toContain("never overwritten");
  const file = readFileSync(join(folder, "uci.bin"));
  const header = /^sixfold-chess-data\/1\nSixfold.*, seed 1\n/.exec(file.toString("latin1"));
  expect(file.length).toBe((header?.[0].length ?? 0) + 300 * 26);
});

test.skipIf(!python)(
  "the trainer learns, exports, plots, and finds that the C++ agrees",
  () => {
    expect(run(generator, "own.bin", "--positions", "40000").status).toBe(0);
    const trained = run(python, trainer, "own.bin", "--output", "net.nnue", "--epochs", "4");
    expect(trained.status, trained.stderr).toBe(0);
    const losses = Array.from(trained.stderr.matchAll(/training loss ([\d.]+)/g), (m) =>
      Number(m[1]),
    );
    expect(losses.at(-1)).toBeLessThan(Number(losses[0]) / 2);
    const recipe = JSON.parse(readFileSync(join(folder, "net.json"), "utf8"));
    expect(recipe.positions_equal_in_cpp).toBe(400);
    expect(recipe.quantised_validation_loss / recipe.validation_loss).toBeCloseTo(1, 1);
    expect(statSync(join(folder, "net.png")).size).toBeGreaterThan(1000);
  },
  120_000,
);

test.skipIf(!python)(
  "the trainer names a file that holds no training data",
  () => {
    writeFileSync(join(folder, "notes.txt"), "hello\n");
    const refused = run(python, trainer, "notes.txt", "--output", "none.nnue");
    expect(refused.status).toBe(2);
    expect(refused.stderr).toContain("notes.txt does not start with sixfold-chess-data/1");
  },
  120_000,
);
