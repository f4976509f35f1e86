import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { assert, expect, test } from "vitest";
import { readPgn, writePgn } from "../../web/src/engine/archive.ts";
import { analysisPath, type Line, readAddress } from "../../web/src/screens/analysis/address.ts";
import { gameOf, readGame } from "../../web/src/screens/analysis/game_tree.ts";
import { glyphText } from "../../web/src/screens/analysis/glyphs.ts";
import { neighbour } from "../../web/src/screens/analysis/move_tree.ts";
import { StudySketch } from "../../web/src/screens/analysis/study_sketch.ts";
import type { Workbench } from "../../web/src/screens/analysis/workbench.ts";
import { decodeText } from "../../web/src/ui/decode_text.ts";
import { lacking } from "../deploy/tools.ts";
import { engine, imported, movetextOf } from "./study_support.ts";

async function benchWith(text?: string) {
  const { open, importer } = await imported(text);
  return { open, importer, bench: open.bench.value };
}

async function movetext(bench: Workbench): Promise<string> {
  return movetextOf(await writePgn({ ...gameOf(bench.game.value), result: bench.result.value }));
}

test("a new move becomes a variation, and a known one is only followed", async () => {
  const { bench } = await benchWith("1. e4 e5 2. Nf3");
  bench.play(["e2e4", "e5"]);
  expect(await movetext(bench)).toBe("1. e4 e5 2. Nf3 *");
  bench.play(["f4", "exf4"]);
  expect(await movetext(bench)).toBe("1. e4 e5 2. Nf3 (2. f4 exf4) *");
  expect(bench.path.value).toEqual(["e2e4", "e7e5", "f2f4", "e5f4"]);
});

test("a line with a bad move in it plays nothing, and names the move", async () => {
  const { bench } = await benchWith();
  expect(bench.play(["e4", "e5", "Ke3"])).toContain("Ke3");
  expect(bench.play(["resign:1"])).toContain("not a move");
  expect(bench.mainLine.value).toEqual([]);
});

test("promoting lifts a variation one level, and the main line takes it all the way", async () => {
  const { bench } = await benchWith("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) 2. d4");
  bench.go(["e2e4", "c7c5", "c2c3", "d7d5"]);
  bench.promote();
  expect(await movetext(bench)).toBe("1. e4 e5 (1... c5 2. c3 (2. Nf3) 2... d5) 2. d4 *");
  bench.undo();
  bench.makeMainLine();
  expect(await movetext(bench)).toBe("1. e4 c5 (1... e5 2. d4) 2. c3 (2. Nf3) 2... d5 *");
});

test("deleting a move takes all after it, and undo and redo restore tree and place", async () => {
  const { bench } = await benchWith("1. e4 e5 (1... c5) 2. Nf3 1-0");
  bench.seek(2);
  bench.remove();
  expect(await movetext(bench)).toBe("1. e4 c5 1-0");
  expect(bench.path.value).toEqual(["e2e4"]);
  bench.undo();
  expect(await movetext(bench)).toBe("1. e4 e5 (1... c5) 2. Nf3 1-0");
  expect(bench.node.value.notation).toBe("e5");
  bench.redo();
  expect(await movetext(bench)).toBe("1. e4 c5 1-0");
});

test("stepping back out of a variation and forward again stays in it", async () => {
  const { bench } = await benchWith("1. e4 e5 (1... c5 2. c3) (1... e6) 2. Nf3");
  bench.go(["e2e4", "c7c5"]);
  bench.seek(0);
  bench.seek(3);
  expect(bench.node.value.notation).toBe("c3");
  const { root } = bench.game.value;
  expect(neighbour(root, bench.path.value, 1)).toEqual(["e2e4", "e7e6"]);
  expect(neighbour(root, ["e2e4", "e7e5"], -1)).toBeUndefined();
});

test("a mate on the main line is the result", async () => {
  const { bench } = await benchWith();
  bench.play(["f3", "e5", "g4", "Qh4"]);
  expect(await movetext(bench)).toBe("1. f3 e5 2. g4 Qh4# 0-1");
});

test.each([
  "1. e4 e5 2. Nf3 Nc6 3. Bb5 {Agreed} (3. Bb5 a6 4. Ba4) 1/2-1/2",
  "1. e4 {main} (1. e4 {again} 1... c5) (1. e4 e5 2. f4) 1... e5 *",
  "1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 (3... -- {a pass} 4. Qxf7#) *",
  "1. e4 -- 2. d4 -- (2... d5 3. --) 3. c4 e5 *",
  "{Start} 1. e4 $1 $36 $255 ({Or} 1. d4 {after}) 1... e5 0-1",
])("%s is imported and exported as written", async (text) => {
  const { open, bench } = await benchWith(text);
  expect(open.problem.value).toBeUndefined();
  expect(await movetext(bench)).toBe(text);
});

test("a variation that repeats the game's move is walked, extended and promoted", async () => {
  const { bench } = await benchWith("1. e4 e5 {Agreed} (1... e5 2. f4) 1/2-1/2");
  bench.go(neighbour(bench.game.value.root, bench.mainLine.value, 1) ?? []);
  bench.play(["f4", "d5"]);
  expect(await movetext(bench)).toBe("1. e4 e5 {Agreed} (1... e5 2. f4 d5) 1/2-1/2");
  expect(bench.shownLine.value.actions).toEqual(["e2e4", "e7e5", "f2f4", "d7d5"]);
  bench.makeMainLine();
  expect(await movetext(bench)).toBe("1. e4 e5 (1... e5 {Agreed}) 2. f4 d5 1/2-1/2");
});

test("the board passes on a null move, which can be typed unless in check", async () => {
  const { bench } = await benchWith("1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 *");
  bench.seek(5);
  expect(bench.play(["--"])).toBeUndefined();
  expect(bench.shown.value.position).toMatch(/^r1bqkbnr\/pppp1ppp\/2n5\/4p2Q\/.* w KQkq - 4 4$/);
  expect(bench.play(["Qxe5", "--"])).toContain("--");
  bench.play(["Qxf7"]);
  expect(bench.shown.value.outcome?.reason).toBe("checkmate");
  expect(bench.result.value).toBe("*");
  bench.makeMainLine();
  expect(bench.result.value).toBe("1-0");
  expect(bench.record.value).toHaveLength(5);
});

test.each([
  ["4k3/8/8/8/8/8/4r3/4K3 w - - 0 1", "1. Kxe2 Ke7 2. Kd3 1/2-1/2"],
  ["4k3/8/8/8/8/8/R7/4K3 w - - 149 90", "90. Ra3 Kf8 91. Ra7 Kg8 1-0"],
])("moves that were played on after a draw by rule from %s are kept", async (fen, moves) => {
  const { open, bench } = await benchWith(`[FEN "${fen}"]\n\n${moves}`);
  expect(open.problem.value).toBeUndefined();
  expect(await movetext(bench)).toBe(moves);
  bench.go(bench.mainLine.value);
  expect(bench.shown.value.position).toMatch(/^(8\/4k3|6k1\/R7)/);
});

test("a variation that is only a comment keeps it", async () => {
  expect(await movetext((await benchWith("1. e4 ({why not} ) *")).bench)).toBe("1. e4 {why not} *");
});

test("every glyph shows, as its sign or its number", () => {
  expect(glyphText([5, 16, 146, 201])).toBe("!? ± N $201");
  for (let nag = 0; nag < 256; nag++) expect(glyphText([nag]).trim()).not.toBe("");
});

test("a comment before the game, before a move or after it is edited, and undone whole", async () => {
  const { bench } = await benchWith("{a} 1. e4 ({b} 1. d4 {c}) *");
  bench.comment([], "comment", "A");
  bench.comment(["d2d4"], "preface", "B");
  for (const typed of ["C", "C ", "C D "]) bench.comment(["d2d4"], "comment", typed);
  expect(await movetext(bench)).toBe("{A} 1. e4 ({B} 1. d4 {C D}) *");
  bench.undo();
  expect(await movetext(bench)).toBe("{A} 1. e4 ({B} 1. d4 {c}) *");
});

test("arrows and circles come from comments, go back into them, and outlast a press", async () => {
  const { open, bench } = await benchWith("1. e4 {[%eval 0.3] [%cal Gg1f3, Rd1h5] Plan} *");
  const sketch = new StudySketch(open.bench);
  bench.seek(1);
  expect(sketch.on()).toEqual([
    { from: 6, to: 21, ink: "green" },
    { from: 3, to: 39, ink: "red" },
  ]);
  sketch.toggle("", { from: 6, to: 21, ink: "green" });
  sketch.toggle("", { from: 27, to: 27, ink: "orange" });
  sketch.clear();
  expect(await movetext(bench)).toBe("1. e4 {[%csl Yd4] [%cal Rd1h5] [%eval 0.3] Plan} *");
  bench.draw([]);
  expect(await movetext(bench)).toBe("1. e4 {[%eval 0.3] Plan} *");
  bench.undo();
  expect(sketch.on()).toHaveLength(2);
});

test("the result outlasts moves tried after the end, even a mate, and can be set", async () => {
  const { bench } = await benchWith("1. f3 e5 1/2-1/2");
  bench.seek(2);
  bench.play(["g4"]);
  expect(bench.result.value).toBe("1/2-1/2");
  bench.play(["Qh4"]);
  expect(bench.result.value).toBe("0-1");
  bench.seek(3);
  bench.remove();
  expect(await movetext(bench)).toBe("1. f3 e5 1/2-1/2");
  bench.setResult("1-0");
  expect(await movetext(bench)).toBe("1. f3 e5 1-0");
});

test("a game file brings the result of its resignation", async () => {
  const file = { format: "sixfold-game", version: 1, rules: "chess", steps: ["e4", "resign:2"] };
  expect(await movetext((await benchWith(JSON.stringify(file))).bench)).toBe("1. e4 1-0");
});

test.each([
  ["1. e4 e5 2. Ke3", /Ke3/],
  ["8/8/8/8/8/8/8/8 w - - 0 1", /king/],
  ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP w KQkq - 0 1", /rank/],
  ["   ", /nothing to open/],
])("%j is refused with its fault, and loses neither text nor work", async (text, fault) => {
  const { open, importer } = await benchWith("1. d4");
  await importer.read(text);
  expect(importer.refusal.value).toMatch(fault);
  expect(importer.text.value).toBe(text);
  expect(open.bench.value.mainLine.value).toEqual(["d2d4"]);
  expect(open.games.value).toHaveLength(1);
});

test("a FEN is Chess960 only if its castling needs that", async () => {
  const rulesOf = async (fen: string) => (await benchWith(fen)).bench.game.value.setup.rules;
  expect(await rulesOf("bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1")).toBe(
    "chess960",
  );
  expect(await rulesOf("r3k2r/8/8/8/8/8/8/R3K2R b KQkq -")).toBe("chess");
});

const root = join(import.meta.dirname, "../..");
const samples = resolve(root, process.env.SIXFOLD_TEST_DATA ?? "../shared/data", "pgn");
const sampleFiles = await readdir(samples).catch(() => []);

test.skipIf(lacking(sampleFiles.length))("real files keep their trees through export", async () => {
  let checked = 0;
  for (const file of sampleFiles) {
    for await (const game of readPgn(decodeText(await readFile(join(samples, file))), 5)) {
      if (game instanceof Error) continue;
      const written = await writePgn(gameOf(readGame(engine, game).tree));
      const [again] = await Array.fromAsync(readPgn(written));
      assert(again && !(again instanceof Error), file);
      expect(await writePgn(gameOf(readGame(engine, again).tree)), file).toBe(written);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(20);
});

test("an address holds rules, start, line, place, view, names, result and clocks", () => {
  const line: Line = {
    rules: "chess960",
    position: "1k6/8/8/8/8/8/8/4RKR1 w GE - 0 1",
    actions: ["f1g1", "b8b7"],
    at: 1,
    flipped: true,
    tags: [["White", "Réti & <b>"]],
    result: "1/2-1/2",
    clocksMs: [undefined, 59_900],
  };
  expect(readAddress(new URL(analysisPath(line), "http://host").searchParams)).toEqual(line);
  expect(analysisPath({ rules: "chess/1" })).toBe("/analysis");
});
