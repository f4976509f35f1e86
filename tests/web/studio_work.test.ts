import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { orThrow } from "../../web/src/engine/engine.ts";
import { loadRubik } from "../../web/src/engine/rubik.ts";
import { readLine, writeLine } from "../../web/src/screens/studio/address.ts";
import { Draft } from "../../web/src/screens/studio/editor/draft.ts";
import { openFiles } from "../../web/src/screens/studio/files.ts";
import { keepStudio, resumedStudio } from "../../web/src/screens/studio/kept_studio.ts";
import { lineFrom, played } from "../../web/src/screens/studio/line.ts";
import { Studio } from "../../web/src/screens/studio/studio.ts";
import { MOST_CHARACTERS, MOST_LINES } from "../../web/src/screens/studio/undo_history.ts";

const rubik = await loadRubik();
const nothing = async () => undefined;
const solver = () => ({ solve: nothing, shorten: nothing, cancel() {}, dispose() {} });
const stored = new Map<string, string>();

beforeEach(() => {
  stored.clear();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, text: string) => stored.set(key, text),
  });
});
afterEach(() => vi.unstubAllGlobals());

const studioAt = (address: string) => new Studio(rubik, readLine(rubik, address), solver);
const work = (studio: Studio) => writeLine(rubik, studio.line.value);

function turn(studio: Studio, formula: string): void {
  studio.turn(readLine(rubik, `size=${studio.cube.size}&moves=${formula}`).moves);
}

function reloaded(studio: Studio): Studio {
  const { flush, stop } = keepStudio(studio);
  flush();
  stop();
  return resumedStudio(rubik, solver);
}

test("every change is undone and redone in its turn, with a reload between any two", async () => {
  let studio = studioAt("size=3");
  const changes = [
    () => studio.replace(lineFrom(rubik.randomCube(3, 1n)), "Entered."),
    () => studio.scramble(1n, 25),
    () => turn(studio, "R"),
    () => turn(studio, "U"),
    () => turn(studio, "[F, D]"),
    () => studio.reverseHistory(),
    () => studio.step(1),
    () => turn(studio, "x"),
    () => studio.reset(3),
    () => studio.reset(4),
    () => studio.randomise(2n),
    () => openFiles(studio, [new File(["UFUFRRRRFDFDDBDBLLLLUBUB"], "two.txt")]),
  ];
  const cubes = [studio.cube];
  for (const change of changes) {
    await change();
    studio = reloaded(studio);
    cubes.push(studio.cube);
  }
  const last = work(studio);
  for (const cube of cubes.slice(0, -1).reverse()) {
    studio.undo();
    studio = reloaded(studio);
    expect(studio.cube).toEqual(cube);
  }
  expect(studio.canUndo).toBe(false);
  for (const cube of cubes.slice(1)) {
    studio.redo();
    studio = reloaded(studio);
    expect(studio.cube).toEqual(cube);
  }
  expect([work(studio), studio.canRedo]).toEqual([last, false]);
});

test.each(["moves=U'&then=R'", "moves=U'+R'", "then=U'+R'"])(
  "Undo after stray turns is back at that step of the solution: %s",
  (steps) => {
    const studio = studioAt(`moves=R+U&stage=a&${steps}`);
    const before = work(studio);
    turn(studio, "F");
    turn(studio, "D");
    studio.undo();
    studio.undo();
    expect([work(studio), studio.line.value.script?.solves]).toEqual([before, true]);
  },
);

test("a change that changes nothing is not a step to undo", () => {
  const studio = studioAt("moves=R");
  studio.reset(3);
  studio.reset(3);
  studio.undo();
  expect(work(studio)).toBe("size=3&moves=R");
});

test("the undo history of big cubes or of many stays bounded, and keeps the latest", () => {
  const big = studioAt("size=32");
  for (let seed = 0n; seed < 100n; seed++) big.randomise(seed);
  const again = reloaded(big);
  expect(stored.get("sixfold.studio.1.undo")?.length).toBeLessThan(1.01 * MOST_CHARACTERS);
  again.undo();
  expect(again.cube).toEqual(rubik.randomCube(32, 98n));

  const small = studioAt("size=2");
  for (let seed = 0n; seed < 300n; seed++) small.randomise(seed);
  expect(small.history.value.past).toHaveLength(MOST_LINES);
});

test("a tab that was left idle does not write over later work as it closes", () => {
  const idle = keepStudio(studioAt("moves=R"));
  idle.flush();
  reloaded(studioAt("moves=U"));
  idle.flush();
  idle.stop();
  expect(work(resumedStudio(rubik, solver))).toBe("size=3&moves=U");
});

test("the line and the draft that the first release stored open whole", () => {
  const line = "size=4&moves=F2+2U&stage=short&moves=2U'&then=F2";
  stored.set("sixfold.studio.1.line", line);
  stored.set("sixfold.studio.1.draft.3", "");
  stored.set("sixfold.studio.1.draft.2", `0123${"6".repeat(20)}`);
  const studio = resumedStudio(rubik, solver);
  expect(work(studio)).toBe(line);
  studio.undo();
  expect(studio.line.value.at).toBe(2);
  expect([...Draft.resumed(rubik, 4).cube.value.stickers.slice(0, 5)]).toEqual([0, 1, 2, 3, 6]);
});

test("a damaged undo history costs nothing else", () => {
  stored.set("sixfold.studio.1.line", "size=3&moves=R");
  stored.set("sixfold.studio.1.undo", '{"base":0,"past":[null]}');
  expect(work(resumedStudio(rubik, solver))).toBe("size=3&moves=R");
});

test("blocks of inner layers count alike before and after a reload", () => {
  const studio = studioAt("size=8");
  turn(studio, "3-4Rw U m2 5-6Fw'");
  studio.reverseHistory();
  expect(reloaded(studio).line.value.moves).toEqual(studio.line.value.moves);
});

/** The cube and its history, as Save writes them now or as the first release did. */
function saved({ line: { value: line } }: Studio, released: boolean) {
  const { size } = line.cube;
  const history = released
    ? rubik.movesText(size, played(line), "coordinate")
    : orThrow(rubik.writeHistory(line.start, played(line)));
  return {
    cube: new File([orThrow(rubik.writeState(line.cube, ""))], `cube-${size}x${size}.rubik.json`),
    history: new File([history], `cube-${size}x${size}-history (1).rubikmoves`),
  };
}

const ENTERED = `cube=${rubik.facelets(rubik.randomCube(4, 1n))}`;

test.each([
  ["size=4&moves=Rw+U+L+2L+x", false],
  [`${ENTERED}&moves=Rw+U+L+2L+x`, false],
  ["size=4&moves=F2+2U+L'", true],
  [`${ENTERED}&moves=F2+2U+L'`, true],
])("a cube and its history open as the work was, in any order (%#)", async (address, released) => {
  const { cube, history } = saved(studioAt(address), released);
  for (const present of ["size=3", "size=4&moves=D", address]) {
    for (const order of [
      [[cube, history]],
      [[history, cube]],
      [[cube], [history]],
      [[history], [cube]],
    ]) {
      const studio = studioAt(present);
      for (const files of order) await openFiles(studio, files);
      expect(work(studio)).toBe(address);
    }
  }
});

test("a cube that was saved part of the way opens at its place in the history", async () => {
  const { cube } = saved(studioAt("moves=R"), false);
  const { history } = saved(studioAt("moves=R+U"), false);
  const studio = studioAt("size=2");
  await openFiles(studio, [cube, history]);
  expect(work(studio)).toBe("size=3&moves=R&then=U");
});

test.each([false, true])("a history never opens on another size (%#)", async (released) => {
  const { history } = saved(studioAt("moves=R+U"), released);
  const studio = studioAt("size=5&moves=F");
  await openFiles(studio, [history, saved(studio, false).cube]);
  expect(studio.note.value?.text).toMatch(/was not opened: it is for a 3×3 cube, not a 5×5/);
  expect(work(studio)).toBe("size=5&moves=F");
  await openFiles(studio, [history]);
  studio.seek(Infinity);
  expect(studio.cube).toEqual(studioAt("moves=R+U").cube);
});

test("a solution of the first release opens before or after its cube", async () => {
  const files = ["five.rubikmoves", "five.rubik.json"].map(
    (name) =>
      new File([readFileSync(new URL(`../released/2e06871/${name}`, import.meta.url))], name),
  );
  for (const order of [files, [...files].reverse()]) {
    const studio = studioAt("size=3");
    for (const file of order) await openFiles(studio, [file]);
    expect(studio.line.value).toMatchObject({ at: 0, script: { solves: true } });
  }
});

test("a formula in a file waits on the cube, and facelets open in colour letters", async () => {
  const studio = studioAt("size=3");
  await openFiles(studio, [new File(["WGWG RRRR GYGY YBYB OOOO WBWB"], "colours.txt")]);
  await openFiles(studio, [new File(["U F"], "formula.txt")]);
  expect(work(studio)).toBe("cube=UFUFRRRRFDFDDBDBLLLLUBUB&stage=history&then=U+F");
});

const blanks = (draft: Draft) =>
  [...draft.cube.value.stickers.keys()].filter(
    (at) => draft.cube.value.stickers[at] === rubik.blank,
  );

test("Backspace takes the sticker that was painted last, after a reload too", () => {
  const typed = Draft.resumed(rubik, 2);
  for (let sticker = 0; sticker < 24; sticker++) typed.type(0);
  const draft = Draft.resumed(rubik, 3);
  const last = draft.cursor.value;
  draft.backspace();
  expect(blanks(draft)).toEqual([last]);
  draft.backspace();
  expect(blanks(draft)).toEqual([last - 1, last]);
  draft.type(1);
  draft.undo();
  draft.type(1);
  expect(blanks(draft)).toEqual([last]);
});

test("a draft that was cleared, applied or copied over comes back with Undo", () => {
  const draft = Draft.resumed(rubik, 4);
  draft.type(1);
  const begun = draft.cube.value;
  draft.resize(3);
  draft.copy(rubik.solvedCube(4));
  draft.undo();
  expect(draft.cube.value).toEqual(begun);
  draft.clear();
  const later = Draft.resumed(rubik, 4);
  later.undo();
  expect(later.cube.value).toEqual(begun);
});
