import { signal } from "@preact/signals";
import { expect, onTestFinished, test, vi } from "vitest";
import { completeSetup, loadEngine, orThrow, type Setup } from "../../web/src/engine/engine.ts";
import type { SearchRequest } from "../../web/src/engine/search.ts";
import type { Analysis } from "../../web/src/net/protocol.gen.ts";
import { type LocalSeat, newLocalGame } from "../../web/src/table/local_game.ts";
import { paceAmong } from "../../web/src/table/local_pace.ts";
import { LocalSession } from "../../web/src/table/local_session.ts";
import { Play } from "../../web/src/table/play.ts";

const engine = await loadEngine();
const CHESS = { rules: "chess" };
const PATIENCE = { interval: 1, timeout: 30_000 };
const UNPACED = { thinkMs: 1000, showMs: 0 };
const SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8", "g1f3", "g8f6", "f3g1"];

/** A local game whose AI answers when it is told to. */
function sitDown(setup: Setup, seats: LocalSeat[], steps: string[] = [], pace = UNPACED) {
  const searches: (SearchRequest & PromiseWithResolvers<Analysis>)[] = [];
  const search = (request: SearchRequest) => {
    const asked = { ...request, ...Promise.withResolvers<Analysis>() };
    searches.push(asked);
    return asked.promise;
  };
  const saved = signal(newLocalGame(orThrow(completeSetup(engine, setup)), seats, steps));
  const local = new LocalSession({
    engine,
    game: saved.value,
    searcher: { search, cancel() {}, dispose() {} },
    pace,
    followsTurn: signal(true),
    onChange: (game) => {
      saved.value = game;
    },
  });
  const { table, account, send } = local;
  const play = new Play({ id: "local", engine, table, account, send, localSession: local });
  onTestFinished(() => {
    play.dispose();
    local.dispose();
  });
  const find = (search: number, action: string, score = 0) =>
    searches.at(search)?.resolve({ lines: [{ actions: [action], score }] } as unknown as Analysis);
  const reply = async (action: string, score = 0) => {
    const before = table.value.seq;
    find(-1, action, score);
    await vi.waitUntil(() => table.value.seq > before, PATIENCE);
  };
  return { local, play, saved, searches, find, reply };
}

test("the AI answers at its seat's level, and each step is handed over to be stored", async () => {
  const { play, saved, searches, reply } = sitDown(CHESS, ["me", "ai5"]);
  await play.act("e2e4");
  expect(searches).toMatchObject([{ actions: ["e2e4"], limits: { level: 5 } }]);
  expect(await play.act("e7e5")).toBe(false);
  await reply("c7c5");
  expect([saved.value.steps, play.myTurn.value]).toEqual([["e2e4", "c7c5"], true]);
});

test("an illegal move is refused with its cause, and changes nothing", async () => {
  const { local, saved } = sitDown(CHESS, ["me", "me"]);
  const answer = await local.send({ type: "table.act", table: "", seq: 1, action: "e2e5" });
  expect(answer).toMatchObject({ type: "error", message: expect.stringMatching(/e2|e5|pawn/) });
  expect(saved.value.steps).toEqual([]);
});

test("at a hot seat the seat passes to the next person, and the view when their turn comes", async () => {
  const { play, reply } = sitDown({ rules: "classic", sides: "135" }, ["me", "ai1", "me"]);
  const seen = () => [play.seat.value?.side, play.perspective.value, play.myTurn.value];
  await play.act("c31c32");
  expect(seen()).toEqual([5, 1, false]);
  await reply(play.live.value.legal[0]?.action ?? "");
  expect(seen()).toEqual([5, 5, true]);
});

test("undo takes back the AI's reply with our move, and a search begun before it is dropped", async () => {
  const { local, play, saved, find, reply } = sitDown(CHESS, ["me", "ai1"], ["e2e4", "e7e5"]);
  await play.act("g1f3");
  local.undo();
  local.undo();
  expect([saved.value.steps, local.table.value.canUndo]).toEqual([[], false]);
  await play.act("d2d4");
  find(0, "b8c6");
  await reply("d7d5");
  expect(saved.value.steps).toEqual(["d2d4", "d7d5"]);
});

test("at a hot seat the side to move resigns, and even that can be undone", async () => {
  const { local, play } = sitDown(CHESS, ["me", "me"], ["e2e4"]);
  await play.send({ type: "table.resign", table: "" });
  expect(play.table.value.outcome).toEqual({ reason: "resignation", places: [1, 2] });
  local.undo();
  expect(play.table.value).toMatchObject({ status: "playing", turn: 2 });
  expect(play.table.value.outcome).toBeUndefined();
});

test("a repetition is claimed on request, or at once if that was asked for", async () => {
  const { local, play } = sitDown(CHESS, ["me", "me"], [...SHUFFLE, "f6g8"]);
  await play.send({ type: "table.claim", table: "", seq: 0 });
  expect(play.table.value.outcome?.reason).toBe("threefold");
  local.undo();
  await play.send({ type: "table.auto-claim", table: "", enabled: true });
  expect(play.table.value.status).toBe("playing");
  await play.act("f6g8");
  expect(play.table.value.outcome?.reason).toBe("threefold");
});

test.each([
  [-50, "finished"],
  [50, "playing"],
])("with a score of %d the AI's repetition leaves the game %s", async (score, status) => {
  const { play, reply } = sitDown(CHESS, ["me", "ai1"], SHUFFLE);
  await reply("f6g8", score);
  expect(play.table.value.status).toBe(status);
});

test("an AI that fails says why, and thinks again when asked", async () => {
  const { local, saved, searches, reply } = sitDown(CHESS, ["ai1", "me"]);
  searches[0]?.reject(new Error("the engine could not be loaded"));
  await vi.waitUntil(() => local.failure.value === "the engine could not be loaded", PATIENCE);
  local.resume();
  await reply("e2e4");
  expect([saved.value.steps, local.failure.value]).toEqual([["e2e4"], undefined]);
});

test("a paused AI starts no search until it is resumed", () => {
  const { local, searches } = sitDown(CHESS, ["ai1", "ai2"]);
  local.pause();
  expect(searches).toHaveLength(1);
  local.resume();
  expect(searches).toHaveLength(2);
});

test("undoing a resignation ends the pause of the AIs that played on", async () => {
  const { local, play } = sitDown({ rules: "classic", sides: "135" }, ["me", "ai1", "ai1"]);
  await play.send({ type: "table.resign", table: "" });
  local.pause();
  local.undo();
  expect([local.paused.value, play.myTurn.value]).toEqual([false, true]);
});

test("another tab's version of the game takes the place of ours", () => {
  const { local, play, saved } = sitDown(CHESS, ["me", "me"], ["e2e4", "e7e5"]);
  local.adopt({ ...saved.value, steps: ["e2e4", "c7c5", "g1f3"] });
  expect(play.table.value.steps.map(({ notation }) => notation)).toEqual(["e4", "c5", "Nf3"]);
});

test("a stored step that the rules refuse keeps the game from opening", () => {
  expect(() => sitDown(CHESS, ["me", "me"], ["e2e4", "e2e4"])).toThrow(/e2/);
});

test("a game from a server's table opens with its flag, which can be undone", () => {
  const { local, play } = sitDown(CHESS, ["me", "me"], ["e2e4", "timeout:2"]);
  expect(play.table.value.outcome).toEqual({ reason: "timeout", places: [1, 2] });
  local.undo();
  expect(local.game.steps).toEqual(["e2e4"]);
});

test("a game that is over in its first position opens", () => {
  const position = "R6k/8/7K/8/8/8/8/8 b - - 0 1";
  const { play } = sitDown({ ...CHESS, position }, ["me", "me"]);
  expect(play.table.value.outcome?.reason).toBe("checkmate");
});

test("people stop at once and can undo it, and the AI does not stop against a person", async () => {
  const stop = { type: "table.offer", table: "", seq: 0, offer: "stop" } as const;
  const { local, saved } = sitDown(CHESS, ["me", "me"], ["e2e4"]);
  await local.send(stop);
  expect([saved.value.steps, local.table.value.status]).toEqual([["e2e4", "stop"], "finished"]);
  local.undo();
  expect(saved.value.steps).toEqual(["e2e4"]);
  expect(await sitDown(CHESS, ["me", "ai1"]).local.send(stop)).toMatchObject({ type: "error" });
});

test("the seat passes over a person who is out, and then round to the first", async () => {
  const { play } = sitDown({ rules: "classic", sides: "135" }, ["me", "me", "ai1"], ["resign:3"]);
  await play.act("c31c32");
  expect([play.table.value.turn, play.seat.value?.side]).toEqual([5, 1]);
});

test("another tab's version is kept up to the step that the rules refuse", () => {
  const { local, saved } = sitDown(CHESS, ["me", "me"], ["e2e4"]);
  expect(() => local.adopt({ ...saved.value, steps: ["d2d4", "d2d4"] })).toThrow(/d2/);
  expect(local.game.steps).toEqual(["d2d4"]);
});

test("a local team game has its goal, and its AI is told of teams and goal", async () => {
  const setup = { rules: "classic", sides: "135v246", goal: 1 };
  const { play, searches, reply } = sitDown(setup, ["me", "ai1", "ai1", "ai1", "ai1", "ai1"]);
  await play.act("d41d53");
  expect(searches).toMatchObject([{ setup: { sides: "135v246", goal: 1 } }]);
  for (let seat = 2; seat <= 6; seat++) {
    const scoring = new Set(play.live.value.view.core);
    const quiet = play.live.value.legal.find(
      ({ arrows, capture }) => !capture && !scoring.has(arrows[0]?.to ?? -1),
    );
    await reply(quiet?.action ?? "");
  }
  expect(play.table.value.outcome).toEqual({ reason: "goal", places: [1, 2, 1, 2, 1, 2] });
});

test.each([1, 2, 3, 4, 5])(
  "%d AI seats are given under three seconds, each move in sight",
  (seats) => {
    const { thinkMs, showMs } = paceAmong(seats);
    expect(seats * Math.max(thinkMs, showMs)).toBeLessThan(3000);
    expect(showMs).toBeGreaterThanOrEqual(450);
  },
);

test("five AI seats that find their moves at once still play them one after another", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pace = paceAmong(5);
  const seats: LocalSeat[] = ["me", "ai8", "ai8", "ai8", "ai8", "ai8"];
  const { play, saved, searches, find } = sitDown({ rules: "classic" }, seats, ["c31c32"], pace);
  for (let played = 1; played <= 5; played++) {
    find(-1, play.live.value.legal[0]?.action ?? "");
    await vi.advanceTimersByTimeAsync(pace.showMs - 1);
    expect(saved.value.steps).toHaveLength(played);
    await vi.advanceTimersByTimeAsync(1);
    expect(saved.value.steps).toHaveLength(played + 1);
  }
  expect(searches.map(({ limits }) => limits.timeMs)).toEqual(Array(5).fill(pace.thinkMs));
  expect(play.myTurn.value).toBe(true);
});
