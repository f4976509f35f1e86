import { signal } from "@preact/signals";
import { assert, expect, test, vi } from "vitest";
import { loadEngine } from "../../web/src/engine/engine.ts";
import type { Answer, Command } from "../../web/src/net/connection.ts";
import type { Created, TableEvent } from "../../web/src/net/protocol.gen.ts";
import { RESERVE } from "../../web/src/table/move_entry.ts";
import { Play } from "../../web/src/table/play.ts";
import { cell } from "./cells.ts";
import { ADA, opening, stepped, TABLE, update, watched } from "./events.ts";

const engine = await loadEngine();
const CUBE = { sides: "123456", rounds: 30 };

/** Ada at a table, with a server that answers when told to. */
function sitDown(fields: Partial<Created> = {}, account = ADA.id) {
  const { table, tell } = watched(engine, update(opening(fields)));
  const sent: Command[] = [];
  const answer = Promise.withResolvers<Answer>();
  const send = (command: Command) => {
    sent.push(command);
    return answer.promise;
  };
  const play = new Play({ id: TABLE, engine, table, account: signal(account), send });
  return {
    play,
    entry: play.entry,
    sent,
    answer: answer.resolve,
    press(...names: string[]) {
      for (const name of names) play.entry.press(cell(name));
    },
    hear(turn: number, ...events: TableEvent[]) {
      tell(update(events, { turn }));
    },
    shownAt: (name: string) =>
      play.shown.value.view.pieces.find((piece) => piece.cell === cell(name))?.type,
  };
}

test("picking a piece shows its targets, and picking it again or an idle cell puts it down", () => {
  const { entry, press, sent } = sitDown();
  press("g1");
  expect(new Set(entry.targets.value.keys())).toEqual(new Set([cell("f3"), cell("h3")]));
  press("e2");
  expect(entry.source.value).toEqual({ from: cell("e2") });
  press("e2");
  expect(entry.source.value).toBeUndefined();
  press("e2", "e5");
  expect(entry.source.value).toBeUndefined();
  expect(sent).toEqual([]);
});

test("a spectator can pick nothing", () => {
  const { entry, press } = sitDown({}, "a spectator");
  press("e2");
  expect(entry.source.value).toBeUndefined();
});

test("our move shows at once, blocks a second, and stays when its event arrives", () => {
  const { play, press, sent, shownAt, hear } = sitDown();
  press("e2", "e4", "d2", "d4", "e7", "e5");
  expect(sent).toEqual([{ type: "table.act", table: TABLE, seq: 4, action: "e2e4" }]);
  expect(shownAt("e4")).toBe("P");
  hear(1, stepped(5, 1, "e2e4"), stepped(6, 2, "e7e5"));
  expect([shownAt("e4"), shownAt("e5"), play.myTurn.value]).toEqual(["P", "P", true]);
});

test("a refused move is taken back", async () => {
  const { play, press, answer, shownAt } = sitDown();
  press("e2", "e4");
  answer({ type: "error", id: "1", code: "stale", message: "the position has changed" });
  await vi.waitUntil(() => play.myTurn.value);
  expect([shownAt("e2"), shownAt("e4")]).toEqual(["P", undefined]);
});

test("a move that another step overtakes gives way to it", () => {
  const { press, hear, shownAt } = sitDown();
  press("e2", "e4");
  expect(shownAt("e4")).toBe("P");
  hear(2, stepped(5, 1, "timeout:1"));
  expect([shownAt("e2"), shownAt("e4")]).toEqual(["P", undefined]);
});

test("a piece stays in hand through news, for as long as it can move", () => {
  const { entry, press, hear } = sitDown({ rules: "classic", ...CUBE });
  press("c31");
  hear(1, { type: "resumed", seq: 5, at: 0, since: 0 });
  expect(entry.source.value).toEqual({ from: cell("c31") });
  hear(1, stepped(6, 4, "resign:4"));
  expect(entry.source.value).toEqual({ from: cell("c31") });
  hear(2, stepped(7, 1, "timeout:1"));
  expect(entry.source.value).toBeUndefined();
});

test("a promotion waits for the choice of piece", () => {
  const { entry, press, sent } = sitDown({ position: "7k/P7/8/8/8/8/8/K7 w - - 0 1" });
  press("a7", "a8");
  expect(sent).toEqual([]);
  const rook = entry.choices.value?.find(({ piece }) => piece === "R");
  assert(rook);
  entry.confirm(rook);
  expect(sent).toMatchObject([{ action: "a7a8r" }]);
});

test("each type in the reserve has its own targets", () => {
  const position = "a11=1K 1 1 123456 - 0,0,0,0,0,0 1N1Q -";
  const { entry, press, sent } = sitDown({ rules: "asgard", position, ...CUBE });
  entry.toggle({ from: RESERVE, type: "Q" });
  expect([...entry.targets.value.keys()]).toEqual([cell("d31")]);
  entry.toggle({ from: RESERVE, type: "N" });
  press("e41");
  expect(sent).toMatchObject([{ action: "N@e41" }]);
});

test("reviewing shows the past, takes no input, and is not disturbed by new moves", () => {
  const { play, entry, hear, shownAt } = sitDown();
  hear(2, stepped(5, 1, "e2e4"));
  play.review(0);
  hear(1, stepped(6, 2, "e7e5"));
  expect([shownAt("e2"), entry.legal.value.length]).toEqual(["P", 0]);
  play.review(2);
  expect([shownAt("e5"), entry.legal.value.length]).toEqual(["P", 29]);
});

test("the traces are the rivals' moves since our own, and the record knows its rounds", () => {
  const { play, hear } = sitDown({ rules: "asgard", ...CUBE });
  const passes = [1, 2, 3, 4, 5, 6].map((side) => stepped(4 + side, side, "pass"));
  hear(1, ...passes, stepped(11, 3, "resign:3"));
  expect(play.live.value.traces.map(({ side }) => side)).toEqual([6, 5, 4, 3, 2]);
  expect(play.record.value.map(({ round }) => round)).toEqual([1, 1, 1, 1, 1, 1, 2]);
});

test("the record tells a side that was mated from one that resigned", () => {
  const position =
    "a11=1K,h12=4R,b13=4R,a23=4R,b23=4R,h88=4K,c13=4R,h18=5K,a88=6K 4 9 1456 - 0,0,0,0,0,0 - -";
  const { play, hear } = sitDown({ rules: "classic/1", position, sides: "1456", rounds: 30 });
  hear(4, stepped(5, 4, "c13c11"), stepped(6, 6, "resign:6"), stepped(7, 5, "h18g18"));
  expect(play.record.value.map(({ mated }) => mated)).toEqual([[], [], [1]]);
});

test("a take-back restores the position, and ends the review of a step that it removes", () => {
  const { play, hear, shownAt } = sitDown();
  hear(1, stepped(5, 1, "e2e4"), stepped(6, 2, "e7e5"));
  play.review(1);
  hear(1, { type: "taken-back", seq: 7, at: 0, steps: 2 });
  expect([shownAt("e2"), shownAt("e7"), play.entry.legal.value.length]).toEqual(["P", "P", 20]);
});
