import { expect, test } from "vitest";
import {
  exportPgn,
  findOpening,
  readGameFile,
  readPgn,
  writeGameFile,
  writePgn,
} from "../../web/src/engine/archive.ts";
import { orThrow } from "../../web/src/engine/engine.ts";

const ANNOTATED =
  '[White "Réti"]\n\n{Start} 1. e4! {[%clk 0:05:00] Best} (1. d4 d5 (1... Nf6)) e5 1-0\n';

async function firstGame(file: string | Uint8Array) {
  return orThrow((await Array.fromAsync(readPgn(file)))[0] ?? new Error("there is no game"));
}

test("a game keeps its tags, comments, glyphs, clocks and variations, in and out", async () => {
  const game = await firstGame(ANNOTATED);
  expect(game).toMatchObject({ result: "1-0", line: { comment: "Start" } });
  expect(game.line.moves[0]).toMatchObject({
    action: "e2e4",
    comment: "Best",
    nags: [1],
    clockMs: 300_000,
    variations: [
      { moves: [{ notation: "d4" }, { variations: [{ moves: [{ notation: "Nf6" }] }] }] },
    ],
  });
  const again = await firstGame(await writePgn(game));
  expect(again.line).toEqual(game.line);
  expect(again.tags).toContainEqual(["White", "Réti"]);
});

test("a line goes on after a null move", async () => {
  const { line } = await firstGame("1. e4 -- 2. d4 *");
  expect(line.moves.map(({ action }) => action)).toEqual(["e2e4", "0000", "d2d4"]);
});

test("a broken game is named, and the next is still read", async () => {
  const file = `[Event "?"]\n\n1. e4 Ke3 *\n\n${ANNOTATED}`;
  const [broken, sound] = await Array.fromAsync(readPgn(file));
  expect(String(broken)).toContain("Ke3");
  expect(sound).toMatchObject({ result: "1-0" });
  expect(await Array.fromAsync(readPgn(file, 1))).toHaveLength(1);
  expect(await Array.fromAsync(readPgn(""))).toEqual([]);
});

test("a played game goes out with its result, and a game file comes back", async () => {
  expect(await exportPgn({ rules: "chess" }, ["e4", "resign:2"])).toContain("1. e4 1-0");
  await expect(exportPgn({ rules: "rubik" }, [])).rejects.toThrow("PGN is for chess only");
  const file = await writeGameFile({ rules: "rubik", rounds: 12, goal: 33 }, ["c31c32", "pass"]);
  expect(await readGameFile(file)).toMatchObject({
    setup: { rules: "rubik/2", rounds: 12, goal: 33 },
    actions: ["c31c32", "pass"],
  });
  await expect(readGameFile(file.replace("c31c32", "c31c39"))).rejects.toThrow("step 1");
});

test("an opening keeps its name after the book ends", async () => {
  const opening = await findOpening({ rules: "chess" }, ["e4", "c5", "Ba6"]);
  expect(opening).toEqual({ eco: "B20", name: "Sicilian Defense" });
  expect(await findOpening({ rules: "classic" }, [])).toBeUndefined();
});
