import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Cube, loadRubik, type Stage } from "../../web/src/engine/rubik.ts";
import type { Solution } from "../../web/src/engine/rubik_worker.ts";
import { readLine, writeLine } from "../../web/src/screens/studio/address.ts";
import { keepStudio, resumedStudio } from "../../web/src/screens/studio/kept_studio.ts";
import { Studio } from "../../web/src/screens/studio/studio.ts";

const rubik = await loadRubik();
const FIRST = "size=5&moves=2R+U&stage=centres&then=U+U+U&stage=edges&then=2R'";
const SHORTER = "size=5&moves=2R+U&stage=reduction&then=U'+2R'";
const stagesOf = (address: string) => readLine(rubik, address).script?.stages ?? [];

/** The searches that were begun, each of which waits to be answered. */
let searches: {
  ended: boolean;
  find(stages: Stage[]): Promise<void>;
  fail(): Promise<void>;
}[];

function newSolver() {
  let end = () => {};
  const shorten = (_: Cube) =>
    new Promise<Solution | undefined>((resolve, reject) => {
      const search = {
        ended: false,
        find: async (stages: Stage[]) => resolve({ stages, timeMs: 1 }),
        fail: async () => reject(new Error("out of memory")),
      };
      searches.push(search);
      end = () => {
        search.ended = true;
        resolve(undefined);
      };
    });
  return { solve: async () => undefined, shorten, cancel() {}, dispose: () => end() };
}

const studioAt = (address: string) => new Studio(rubik, readLine(rubik, address), newSolver);
const work = (studio: Studio) => writeLine(rubik, studio.line.value);
const stateOf = (studio: Studio) => studio.shorter.value?.state;

function reloaded(studio: Studio): Studio {
  const { flush, stop } = keepStudio(studio);
  flush();
  stop();
  studio.dispose();
  return resumedStudio(rubik, newSolver);
}

beforeEach(() => {
  searches = [];
  const stored = new Map<string, string>();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, text: string) => stored.set(key, text),
  });
});
afterEach(() => vi.unstubAllGlobals());

test.each([
  "size=5&moves=2R+U",
  "size=5&moves=2R+U&stage=centres&then=U'",
  "size=5&moves=2R+U&stage=short&then=U'+2R'",
  "size=4&moves=2R+U&stage=centres&then=U'+2R'",
])("nothing shorter is looked for at %s", (address) => {
  expect(stateOf(studioAt(address))).toBeUndefined();
  expect(searches).toEqual([]);
});

test("an offer leaves someone who is stepping where they are, and Undo takes it back", async () => {
  const studio = studioAt(FIRST);
  studio.step(2);
  const stepped = studio.line.value;
  expect(searches).toMatchObject([{ ended: false }]);
  await searches[0]?.find(stagesOf(SHORTER));
  expect(studio.shorter.value).toMatchObject({ state: "offered", moves: 2 });
  expect(studio.note.value?.text).toMatch(/on offer: 2\smoves/);
  expect(studio.line.value).toBe(stepped);

  studio.takeShorter();
  studio.takeShorter();
  expect([work(studio), stateOf(studio)]).toEqual([SHORTER, "shortest"]);
  studio.undo();
  expect([work(studio), stateOf(studio)]).toEqual([writeLine(rubik, stepped), "offered"]);
  expect(searches).toHaveLength(1);
});

test("a new scramble ends the search, and Undo begins it again", async () => {
  const studio = studioAt(FIRST);
  studio.randomise(1n);
  await searches[0]?.find(stagesOf(SHORTER));
  expect([searches[0]?.ended, stateOf(studio)]).toEqual([true, undefined]);
  studio.undo();
  expect([searches.length, stateOf(studio)]).toEqual([2, "searching"]);
});

test("a reload begins an unfinished search again, and keeps an offer", async () => {
  const studio = reloaded(studioAt(FIRST));
  expect(searches).toMatchObject([{ ended: true }, { ended: false }]);
  await searches[1]?.find(stagesOf(SHORTER));
  const again = reloaded(studio);
  expect([work(again), stateOf(again), searches.length]).toEqual([FIRST, "offered", 2]);
});

test("a stopped search stays stopped through Undo and a reload, until it is asked for", () => {
  const studio = studioAt(FIRST);
  studio.shorter.stop();
  studio.randomise(1n);
  studio.undo();
  const again = reloaded(studio);
  expect([stateOf(again), searches.length]).toEqual(["stopped", 1]);
  void again.shorter.start();
  expect([stateOf(again), searches.length]).toEqual(["searching", 2]);
});

test("another first solution of the same cube leaves its search running", () => {
  const studio = studioAt(FIRST);
  studio.replace(readLine(rubik, "size=5&moves=2R+U&stage=edges&then=U2+U+2R'"), "");
  expect([stateOf(studio), searches]).toMatchObject(["searching", [{ ended: false }]]);
});

test("a kept offer that does not solve its cube is dropped", () => {
  localStorage.setItem("sixfold.studio.1.shorter", "size=5&moves=2R+U&stage=reduction&then=U'");
  expect(stateOf(reloaded(studioAt(FIRST)))).toBe("searching");
});

test("an offer is not made for another cube", async () => {
  const studio = studioAt(FIRST);
  await searches[0]?.find(stagesOf(SHORTER));
  studio.replace(readLine(rubik, "size=5&moves=2F&stage=edges&then=2F+2F+2F"), "");
  expect(stateOf(studio)).toBe("searching");
});

test("a search that stops, fails or finds nothing says so, and leaves the solution", async () => {
  const studio = studioAt(FIRST);
  studio.shorter.stop();
  studio.step(1);
  expect([searches[0]?.ended, stateOf(studio)]).toEqual([true, "stopped"]);
  void studio.shorter.start();
  await searches[1]?.fail();
  expect(stateOf(studio)).toBe("failed");
  void studio.shorter.start();
  await searches[2]?.find(stagesOf(FIRST));
  studio.step(-1);
  expect([work(studio), stateOf(studio)]).toEqual([FIRST, "shortest"]);
});
