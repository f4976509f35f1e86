import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const root = join(import.meta.dirname, "../../..");
const generator = join(root, "build/bin/sixfold-chess-data");
const trainer = join(root, "build/bin/sixfold-chess-train");
const folder = mkdtempSync(join(tmpdir(), "sixfold-training-"));
const STOCKFISH = process.env.SIXFOLD_STOCKFISH ?? "/usr/games/stockfish";
const SAMPLE_BYTES = 26;

afterAll(() => rmSync(folder, { recursive: true }));

const run = (program: string, ...words: string[]) =>
  spawnSync(program, words, { cwd: folder, encoding: "utf8" });
const tell = (program: string, input: string, ...words: string[]) =>
  spawnSync(program, words, { cwd: folder, encoding: "utf8", input }).stdout ?? "";
const read = (name: string) => readFileSync(join(folder, name));

function fenOf(sample: Buffer): string {
  const occupied = sample.readBigUInt64LE();
  let pieces = 0;
  const squares = Array.from({ length: 64 }, (_, square) => {
    if (((occupied >> BigInt(square)) & 1n) === 0n) return "1";
    const index = pieces++;
    return "PNBRQKpnbrqk"[(sample.readUInt8(8 + (index >> 1)) >> (4 * (index & 1))) & 15];
  });
  const ranks = [7, 6, 5, 4, 3, 2, 1, 0].map((rank) =>
    squares.slice(8 * rank, 8 * rank + 8).join(""),
  );
  return `${ranks.join("/").replace(/1+/g, (empty) => `${empty.length}`)} w - - 0 1`;
}

test("the committed chess network is the one that its record describes", () => {
  const record = JSON.parse(readFileSync(join(root, "engine-core/eval/chess.json"), "utf8"));
  const network = readFileSync(join(root, "engine-core/eval/chess.nnue"));
  expect(createHash("sha256").update(network).digest("hex")).toBe(record.sha256);
  expect(network.length).toBeLessThan(4_000_000);
});

test("each program names a file that is not what it needs", () => {
  writeFileSync(join(folder, "notes.txt"), "hello\n");
  expect(run(trainer, "notes.txt", "--output", "none.nnue")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("notes.txt does not start with sixfold-chess-data/1"),
  });
  expect(run(trainer, "notes.txt", "--output", "notes.txt").stderr).toContain("has no checkpoint");
  expect(read("notes.txt").toString()).toBe("hello\n");
  expect(run(generator, "none.bin", "--teacher", "notes.txt")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("notes.txt: it is not what Stockfish 15.1's export_net writes"),
  });
});

const hasTeacher = existsSync(STOCKFISH) && tell(STOCKFISH, "quit\n").startsWith("Stockfish 15.1");

describe.skipIf(!hasTeacher)("with Stockfish 15.1", () => {
  const generate = (name: string, ...words: string[]) =>
    run(generator, name, "--teacher", "teacher.nnue", "--positions", "20000", ...words);

  beforeAll(() => {
    tell(STOCKFISH, "export_net teacher.nnue\n");
    expect(generate("data.bin").status).toBe(0);
  });

  test("the labels are that program's own scores", () => {
    const file = read("data.bin");
    const samples = Array.from({ length: 200 }, (_, i) =>
      file.subarray(-SAMPLE_BYTES * (97 * i + 1)).subarray(0, SAMPLE_BYTES),
    );
    const said = tell(
      STOCKFISH,
      samples.map((sample) => `position fen ${fenOf(sample)}\neval\n`).join(""),
    );
    const scores = Array.from(said.matchAll(/^NNUE evaluation +([-+][\d.]+)/gm), (m) =>
      Number(m[1]),
    );
    expect(scores).toHaveLength(samples.length);
    const gaps = samples.map((sample, i) => sample.readInt16LE(24) - 100 * Number(scores[i]));
    // It rounds where the labels cut off.
    expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1.5);
  });

  test("a stopped run goes on to the same data, and another seed's file is left alone", () => {
    writeFileSync(join(folder, "stopped.bin"), read("data.bin"));
    truncateSync(join(folder, "stopped.bin"), 1001);
    expect(generate("stopped.bin").status).toBe(0);
    expect(generate("stopped.bin", "--seed", "2").stderr).toContain("is not this seed's data");
    expect(read("stopped.bin").equals(read("data.bin"))).toBe(true);
  });

  test("the trainer goes on from its checkpoint, and the engine plays with what it has learnt", () => {
    const options = ["--output", "net.nnue", "--width", "256", "--batch", "500", "--rate", "0.01"];
    const lossAt = (steps: number) => {
      const { stdout } = run(trainer, "data.bin", ...options, "--steps", `${steps}`);
      return Number(new RegExp(`step ${steps}: training loss ([\\d.]+)`).exec(stdout)?.[1]);
    };
    expect(lossAt(10) / lossAt(400)).toBeGreaterThan(2);
    const said = tell(
      join(root, "build/bin/sixfold"),
      "setoption name EvalFile value net.nnue\nposition fen r1b1k3/ppp2ppp/8/8/8/8/PPP2PPP/RNB1K2R w\neval\n",
      "uci",
    );
    expect(Number(/network (-?\d+)/.exec(said)?.[1])).toBeGreaterThan(150);
  });
});
