import { afterEach, expect, test, vi } from "vitest";
import type { Line } from "../../web/src/screens/analysis/address.ts";
import { arrive } from "../../web/src/screens/analysis/arrival.ts";
import type { OpenStudy } from "../../web/src/screens/analysis/open_study.ts";
import { Library } from "../../web/src/screens/analysis/storage/library.ts";
import { latestPlace } from "../../web/src/screens/analysis/storage/place.ts";
import { moveSingleGames } from "../../web/src/screens/analysis/storage/single_game.ts";
import { studyPgn } from "../../web/src/screens/analysis/study_export.ts";
import { RELEASED_STORAGE } from "./released_storage.ts";
import { engine, imported, movetextOf } from "./study_support.ts";

const SINGLE_GAME = "sixfold.analysis.1";

const game = (white: string, moves: string) => `[White "${white}"]\r\n\r\n${moves}\r\n\r\n`;
const THREE = game("A", "1. e4 1-0") + game("B", "1. d4 0-1") + game("C", "1. c4 *");

async function exported(open: OpenStudy): Promise<string> {
  return movetextOf(await studyPgn(open.study.value, open.games.value));
}

function listed({ studies }: Library): string[] {
  return studies.value.map(({ name, size }) => `${name}: ${size}`).sort();
}

/** As in a browser, the items are the storage's only keys. */
function stubStorage(items: Record<string, string> = {}): Record<string, string> {
  const store = Object.setPrototypeOf(items, {
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, text: string) => Object.assign(items, { [key]: text }),
    removeItem: (key: string) => delete items[key],
  });
  vi.stubGlobal("sessionStorage", store);
  vi.stubGlobal("localStorage", store);
  return items;
}

afterEach(() => vi.unstubAllGlobals());

test("a game keeps its edits, its place and its undo while others are shown", async () => {
  const { open } = await imported(THREE);
  open.showGame(open.games.value[1]);
  open.bench.value.play(["d4", "f5"]);
  open.showGame(open.games.value[2]);
  open.bench.value.setResult("1/2-1/2");
  expect(await exported(open)).toBe("1. e4 1-0 | 1. d4 f5 0-1 | 1. c4 1/2-1/2");
  open.showGame(open.games.value[1]);
  expect(open.bench.value.node.value.notation).toBe("f5");
  open.bench.value.undo();
  expect(await exported(open)).toBe("1. e4 1-0 | 1. d4 0-1 | 1. c4 1/2-1/2");
});

test("one game joins the open study, and several make a new one unless asked to join", async () => {
  const { open, importer } = await imported("1. f4");
  await importer.read("1. b3");
  await importer.read(new File([THREE], "Club night.pgn"));
  expect(listed(open.library)).toEqual(["Club night: 3", "My study: 2"]);
  importer.joining.value = true;
  await importer.read(THREE);
  expect(listed(open.library)).toEqual(["Club night: 6", "My study: 2"]);
  expect(open.index.value).toBe(3);
});

test("a broken game among good ones is left out, with its fault", async () => {
  const { open, importer } = await imported(game("A", "1. e5 *") + game("B", "1. c4 *"));
  expect(await exported(open)).toBe("1. c4 *");
  expect(open.problem.value).toMatch(/^1.game could not be read/);
  expect(importer.skipped.value?.causes).toEqual([expect.stringContaining("e5")]);
});

test("a text of too many games is refused, not cut short", async () => {
  const { open, importer } = await imported("1. e4 *\n\n".repeat(10_001));
  expect(importer.refusal.value).toContain("10,000 games");
  expect(open.games.value).toEqual([]);
});

const PROFILE = `%sixfold-profile {"version":1,"name":"A","ratings":[]}\n\n`;

test.each([
  ["10,000 games", game("A", "1. e4 *").repeat(5001)],
  ["5 MB", game("Réti", `1. Nf3 {${"très bien ".repeat(2000)}} *`).repeat(130)],
])("a study of over %s imports from its own export", async (_, half) => {
  const { open, importer } = await imported(PROFILE + half);
  importer.joining.value = true;
  await importer.read(half);
  const pgn = await studyPgn(open.study.value, open.games.value);

  const again = await imported();
  await again.importer.read(new File([pgn], "Large.pgn"));
  expect(again.importer.refusal.value).toBeUndefined();
  expect(again.open.games.value.length).toBe(open.games.value.length);
  expect((await studyPgn(again.open.study.value, again.open.games.value)) === pgn).toBe(true);

  await again.importer.read(new File([pgn.replace(/.*\n/, "")], "Another's.pgn"));
  expect(again.importer.refusal.value).toContain("open a part of it");
});

test("a new game joins its study with its first change; a removed one makes way", async () => {
  const { open } = await imported(THREE);
  open.newGame();
  open.newGame();
  expect(open.games.value).toHaveLength(3);
  open.bench.value.play(["g3"]);
  expect(open.index.value).toBe(3);
  open.showGame(open.games.value[1]);
  await open.removeGame(open.games.value[1]?.id ?? "");
  expect(open.bench.value.mainLine.value).toEqual(["c2c4"]);
  expect(await exported(open)).toBe("1. e4 1-0 | 1. c4 * | 1. g3 *");
});

test("a game that cannot be read says so, and stays in its study", async () => {
  const { open } = await imported(THREE);
  const games = open.games.value.slice(1, 2).map((each) => ({ ...each, moves: "{" }));
  open.showGame(games[0]);
  expect(open.problem.value).toContain("cannot be read");
  expect(open.games.value).toHaveLength(3);
});

test("what the database has not taken is named, and the next page finds it", async () => {
  stubStorage();
  const { open } = await imported(THREE);
  open.rename("Kept");
  open.bench.value.comment([], "comment", "last words");
  expect(open.library.atRisk).toBe(false);
  expect([...open.library.unsaved.value.keys()]).toEqual([open.study.value.id]);

  const next = new Library();
  await next.load();
  expect(listed(next)).toEqual(["Kept: 3"]);
  expect(await exported(await arrive(engine, next, {}))).toMatch(/^{last words} 1\. e4 1-0 \|/);
});

test("a change that no storage has taken is at risk", async () => {
  vi.stubGlobal("localStorage", undefined);
  expect((await imported("1. e4")).open.library.atRisk).toBe(true);
});

test("a link opens beside the study, and again with its edits while its line is whole", async () => {
  const { library } = (await imported("1. d4 {mine}")).open;
  const asked: Line = { actions: ["e4", "e5"], result: "1-0", clocksMs: [61_000], at: 1 };
  const first = await arrive(engine, library, { asked });
  expect(first.bench.value.path.value).toEqual(["e2e4"]);
  first.bench.value.play(["c5"]);

  const again = await arrive(engine, library, { asked: { ...asked, actions: ["e2e4", "e7e5"] } });
  expect(await exported(again)).toBe("1. e4 {[%clk 0:01:01]} 1... e5 (1... c5) 1-0");
  expect(listed(library)).toEqual(["My study: 1", "Opened games: 1"]);

  again.bench.value.remove();
  const afresh = await arrive(engine, library, { asked });
  expect(afresh.bench.value.mainLine.value).toEqual(["e2e4", "e7e5"]);
  expect(listed(library)).toEqual(["My study: 1", "Opened games: 2"]);
});

test("a bad link names its fault, and keeps what is good in it", async () => {
  const follow = (asked: Line) => arrive(engine, new Library(), { asked });
  const cut = await follow({ actions: ["e4", "e4"] });
  expect(cut.problem.value).toContain("e4");
  expect(cut.bench.value.path.value).toEqual(["e2e4"]);
  expect((await follow({ actions: ["zz"] })).games.value).toEqual([]);
  expect((await follow({ rules: "hodge" })).problem.value).toContain("hodge");
  expect((await follow({ position: "nonsense" })).problem.value).toContain("cannot be opened");
});

test("the first release's game opens whole and once, and stays until it is stored", async () => {
  const items = stubStorage(Object.fromEntries(RELEASED_STORAGE.map((it) => [it.name, it.value])));
  const library = new Library();
  await moveSingleGames(engine, library);
  const open = await arrive(engine, library, { latest: latestPlace() });
  expect(await exported(open)).toBe("1. e4 c5 {My old study} *");
  expect(open.bench.value.node.value.notation).toBe("c5");
  expect(items[SINGLE_GAME]).toBeDefined();
});

test.each(["null", "{}", '{"game":{"setup":{"rules":7}}}'])("stored %j is left", async (text) => {
  const items = stubStorage({ [SINGLE_GAME]: text });
  const library = new Library();
  await moveSingleGames(engine, library);
  expect(library.studies.value).toEqual([]);
  expect(items[SINGLE_GAME]).toBe(text);
});
