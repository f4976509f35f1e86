import { readdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { afterEach, assert, expect, test, vi } from "vitest";
import { readPgn, writePgn } from "../../web/src/engine/archive.ts";
import { loadEngine } from "../../web/src/engine/engine.ts";
import { analysisPath, readAddress } from "../../web/src/screens/analysis/address.ts";
import { Importer } from "../../web/src/screens/analysis/importer.ts";
import { neighbour } from "../../web/src/screens/analysis/move_tree.ts";
import { blankPage, openWork } from "../../web/src/screens/analysis/opening_work.ts";
import { savedWork, saveWork } from "../../web/src/screens/analysis/saved_work.ts";
import { gameOf, readGame } from "../../web/src/screens/analysis/study.ts";
import { Workbench } from "../../web/src/screens/analysis/workbench.ts";
import { decodeText } from "../../web/src/ui/decode_text.ts";

const engine = await loadEngine();

async function benchWith(text?: string) {
  const bench = new Workbench(engine, blankPage(engine));
  const problems: (string | undefined)[] = [];
  const importer = new Importer(bench, (problem) => problems.push(problem));
  if (text) await importer.read(text);
  return { bench, importer, problems };
}

async function movetext(bench: Workbench): Promise<string> {
  const pgn = await writePgn({ ...gameOf(bench.study.value), result: bench.result.value });
  return (pgn.split("\n\n")[1] ?? "").replaceAll(/\s+/g, " ").replaceAll(/(?<=\() | (?=\))/g, "");
}

function stubStorage(): Map<string, string> {
  const items = new Map<string, string>();
  const store = { getItem: items.get.bind(items), setItem: items.set.bind(items) };
  vi.stubGlobal("sessionStorage", store);
  vi.stubGlobal("localStorage", store);
  return items;
}

afterEach(() => vi.unstubAllGlobals());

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
  expect(await movetext(bench)).toBe("1. e4 c5 *");
  expect(bench.path.value).toEqual(["e2e4"]);
  bench.undo();
  expect(await movetext(bench)).toBe("1. e4 e5 (1... c5) 2. Nf3 1-0");
  expect(bench.node.value.notation).toBe("e5");
  bench.redo();
  expect(await movetext(bench)).toBe("1. e4 c5 *");
});

test("stepping back out of a variation and forward again stays in it", async () => {
  const { bench } = await benchWith("1. e4 e5 (1... c5 2. c3) (1... e6) 2. Nf3");
  bench.go(["e2e4", "c7c5"]);
  bench.seek(0);
  bench.seek(3);
  expect(bench.node.value.notation).toBe("c3");
  const { root } = bench.study.value;
  expect(neighbour(root, bench.path.value, 1)).toEqual(["e2e4", "e7e6"]);
  expect(neighbour(root, ["e2e4", "e7e5"], -1)).toBeUndefined();
});

test("a mate on the main line is the result", async () => {
  const { bench } = await benchWith();
  bench.play(["f3", "e5", "g4", "Qh4"]);
  expect(await movetext(bench)).toBe("1. f3 e5 2. g4 Qh4# 0-1");
});

test("variations that begin with the same move are joined", async () => {
  const { bench } = await benchWith("1. e4 {main} (1. e4 {again} c5) e5");
  expect(await movetext(bench)).toMatch(/^1\. e4 \{ ?main again ?\} 1\.\.\. e5 \(1\.\.\. c5\) \*$/);
});

test("a line that the rules cannot follow is cut there, and says so", async () => {
  const start = '[FEN "4k3/8/8/8/8/8/4r3/4K3 w - - 0 1"]';
  const { bench, problems } = await benchWith(`${start}\n\n1. Kxe2 Ke7`);
  expect(bench.mainLine.value).toEqual(["e1e2"]);
  expect(problems).toEqual([expect.stringMatching(/cut short: at move 1.*game is over/)]);
});

test.each([
  ["1. e4 e5 2. Ke3", /Ke3/],
  ["8/8/8/8/8/8/8/8 w - - 0 1", /king/],
  ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP w KQkq - 0 1", /rank/],
  ["   ", /nothing to open/],
])("%j is refused with its fault, and loses neither text nor work", async (text, fault) => {
  const { bench, importer } = await benchWith("1. d4");
  await importer.read(text);
  expect(importer.refusal.value).toMatch(fault);
  expect(importer.text.value).toBe(text);
  expect(bench.mainLine.value).toEqual(["d2d4"]);
});

test("a FEN is Chess960 only if its castling needs that", async () => {
  const rulesOf = async (fen: string) => (await benchWith(fen)).bench.study.value.setup.rules;
  expect(await rulesOf("bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1")).toBe(
    "chess960",
  );
  expect(await rulesOf("r3k2r/8/8/8/8/8/8/R3K2R b KQkq -")).toBe("chess");
});

test("a file of several games offers them all, with the fault of a broken one", async () => {
  const game = (name: string, moves: string) => `[White "${name}"]\r\n\r\n${moves} *\r\n\r\n`;
  const { bench, importer } = await benchWith(game("A", "1. e5") + game("B", "1. c4"));
  const [broken, sound] = importer.games.value;
  expect(broken).toBeInstanceOf(Error);
  assert(sound && !(sound instanceof Error));
  importer.choose(sound);
  expect(bench.mainLine.value).toEqual(["c2c4"]);
});

const root = join(import.meta.dirname, "../..");
const samples = resolve(root, process.env.SIXFOLD_TEST_DATA ?? "../shared/data", "pgn");
const sampleFiles = await readdir(samples).catch(() => []);

test.skipIf(sampleFiles.length === 0)("real files keep their trees through export", async () => {
  let checked = 0;
  for (const file of sampleFiles) {
    for (const game of await readPgn(decodeText(await readFile(join(samples, file))), 5)) {
      if (game instanceof Error) continue;
      const written = await writePgn(gameOf(readGame(engine, game).study));
      const [again] = await readPgn(written);
      assert(again && !(again instanceof Error), file);
      expect(await writePgn(gameOf(readGame(engine, again).study)), file).toBe(written);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(20);
});

test("an address holds rules, start, line, place and view", () => {
  const line = {
    rules: "chess960",
    position: "1k6/8/8/8/8/8/8/4RKR1 w GE - 0 1",
    actions: ["f1g1", "b8b7"],
    at: 1,
    flipped: true,
  };
  expect(readAddress(new URL(analysisPath(line), "http://host").searchParams)).toEqual(line);
  expect(analysisPath({ rules: "chess/1" })).toBe("/analysis");
});

test("saved work returns at its own address, and waits behind undo at another", async () => {
  stubStorage();
  const { bench } = await benchWith("1. e4 {good} (1. d4)");
  const own = { actions: ["e2e4"] };
  saveWork({ study: bench.study.value, path: ["e2e4"] }, own);

  const reloaded = openWork(engine, own, savedWork(engine)).bench;
  expect(reloaded.study.value).toEqual(bench.study.value);
  const linked = openWork(engine, { actions: ["c4", "e5"], at: 1 }, savedWork(engine)).bench;
  expect(linked.path.value).toEqual(["c2c4"]);
  linked.undo();
  expect(linked.node.value.comment).toBe("good");
});

test("a bad link names its fault, and keeps what is good in it", () => {
  const cut = openWork(engine, { actions: ["e4", "e4"] }, []);
  expect(cut.problem).toContain("e4");
  expect(cut.bench.path.value).toEqual(["e2e4"]);
  expect(openWork(engine, { rules: "hodge" }, []).problem).toContain("hodge");
  expect(openWork(engine, { position: "nonsense" }, []).problem).toContain("cannot be opened");
});

test.each(["", "null", "{}", '{"game":{"setup":{"rules":7}}}'])("stored %j is ignored", (text) => {
  stubStorage().set("sixfold.analysis.1", text);
  expect(savedWork(engine)).toEqual([]);
});
