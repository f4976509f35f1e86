import { signal } from "@preact/signals";
import { assert, expect, test } from "vitest";
import { Premoves } from "../../web/src/boards/chess/premoves.ts";
import { arrowOf } from "../../web/src/boards/chess/squares.ts";
import { loadEngine } from "../../web/src/engine/engine.ts";
import type { Answer } from "../../web/src/net/connection.ts";
import type { TableEvent } from "../../web/src/net/protocol.gen.ts";
import { Play } from "../../web/src/table/play.ts";
import { ADA, opening, stepped, TABLE, update, watched } from "./events.ts";

const engine = await loadEngine();
const BLACK_TO_MOVE = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

/** Ada has White, and waits for Black. The server answers only when it is told to. */
function waiting(position = BLACK_TO_MOVE) {
  const { table, tell } = watched(engine, update(opening({ position }), { turn: 2 }));
  const sent: string[] = [];
  const dropped: string[] = [];
  let answer = (_: Answer) => {};
  const play = new Play({
    id: TABLE,
    engine,
    table,
    account: signal(ADA.id),
    send(command) {
      if (command.type === "table.act") sent.push(command.action);
      return new Promise((resolve) => {
        answer = resolve;
      });
    },
  });
  const premoves = new Premoves(play, (cause) => dropped.push(cause));
  const hear = (turn: number, event: TableEvent) => {
    tell(update([event], { turn }));
  };
  return {
    premoves,
    sent,
    dropped,
    play,
    refuse: () => answer({ type: "error", id: "1", code: "stale", message: "too late" }),
    enter(...moves: string[]) {
      for (const { from, to } of moves.map(arrowOf)) {
        premoves.entry.press(from);
        premoves.entry.press(to);
      }
    },
    step: (side: number, action: string) =>
      hear(3 - side, stepped(table.value.seq + 1, side, action)),
    takeBack: (turn: number, steps: number) =>
      hear(turn, { type: "taken-back", seq: table.value.seq + 1, at: 0, steps }),
    shownAt: (square: string) =>
      premoves.shown.value.view.pieces.find(({ cell }) => cell === arrowOf(square).from)?.type,
  };
}

test("premoves build on each other, show at once, and are played one a turn", () => {
  const { enter, step, sent, shownAt, premoves } = waiting();
  enter("g1f3", "f3e5");
  expect([shownAt("g1"), shownAt("e5"), sent]).toEqual([undefined, "N", []]);
  step(2, "e7e5");
  expect(sent).toEqual(["g1f3"]);
  step(1, "g1f3");
  expect(sent).toEqual(["g1f3"]);
  step(2, "d7d6");
  expect(sent).toEqual(["g1f3", "f3e5"]);
  expect(premoves.queued.value).toEqual([]);
});

test("a premove that is not legal when its turn comes drops the queue, with the cause", () => {
  const { enter, step, sent, dropped, shownAt } = waiting();
  enter("e4d5", "g1f3");
  step(2, "e7e6");
  expect(sent).toEqual([]);
  expect(dropped).toEqual([expect.stringMatching(/pawn/i)]);
  expect([shownAt("e4"), shownAt("g1")]).toEqual(["P", "N"]);
});

test("a recapture can be queued on a square that holds our own piece", () => {
  const { enter, step, sent } = waiting("4k3/8/8/3p4/4P3/2N5/8/4K3 b - - 0 1");
  enter("c3e4");
  step(2, "d5e4");
  expect(sent).toEqual(["c3e4"]);
});

test("castling and a chosen promotion can be queued", () => {
  const { enter, step, sent, premoves, shownAt } = waiting("8/P6k/8/8/8/8/8/R3K3 b Q - 0 1");
  enter("e1c1", "a7a8");
  const knight = premoves.entry.choices.value?.find(({ piece }) => piece === "N");
  assert(knight);
  premoves.entry.confirm(knight);
  expect([shownAt("d1"), shownAt("a8")]).toEqual(["R", "N"]);
  step(2, "h7h6");
  step(1, "e1c1");
  step(2, "h6h5");
  expect(sent).toEqual(["e1c1", "a7a8n"]);
});

test("a piece that is in hand when the turn comes stays in hand", () => {
  const { premoves, step, sent } = waiting();
  const { from, to } = arrowOf("d2d4");
  premoves.entry.press(from);
  step(2, "e7e5");
  premoves.entry.press(to);
  expect(sent).toEqual(["d2d4"]);
});

test("a promotion's choice stays open as the turn comes, and is then played", () => {
  const { enter, step, sent, premoves } = waiting("8/P6k/8/8/8/8/8/4K3 b - - 0 1");
  enter("a7a8");
  step(2, "h7h6");
  const rook = premoves.entry.choices.value?.find(({ piece }) => piece === "R");
  assert(rook);
  premoves.entry.confirm(rook);
  expect(sent).toEqual(["a7a8r"]);
});

test("a promotion that the reply rules out is refused, and the tap meant for it moves nothing", () => {
  const { enter, step, sent, premoves } = waiting("r7/1P5k/8/8/8/8/8/4K3 b - - 0 1");
  const { entry } = premoves;
  const { from, to } = arrowOf("b7a8");
  enter("b7a8");
  step(2, "a8a7");
  expect([entry.choices.value, entry.source.value]).toEqual([undefined, undefined]);
  expect(entry.refused.value).toEqual({ source: { from }, to });
  entry.press(arrowOf("b8").from);
  expect([entry.choices.value, sent]).toEqual([undefined, []]);
});

test("a press on an idle square cancels the queue", () => {
  const { enter, premoves } = waiting();
  enter("g1f3");
  premoves.entry.press(arrowOf("a5").from);
  expect(premoves.queued.value).toEqual([]);
});

test("a refused move takes the rest of the queue with it", async () => {
  const { enter, step, sent, refuse, premoves, play } = waiting();
  enter("g1f3", "b1c3");
  step(2, "e7e5");
  refuse();
  await expect.poll(() => play.myTurn.value).toBe(true);
  expect([sent, premoves.queued.value]).toEqual([["g1f3"], []]);
});

test("a take-back cancels the queue", () => {
  const { enter, step, takeBack, sent, premoves } = waiting();
  step(2, "e7e5");
  step(1, "g1f3");
  enter("b1c3");
  takeBack(1, 1);
  expect([sent, premoves.queued.value]).toEqual([[], []]);
});

test("a typed move is queued off our turn, and played on it", () => {
  const { premoves, step, sent } = waiting();
  expect(premoves.type("exd5")).toContain("two squares");
  expect(premoves.type("e4-d5")).toBeUndefined();
  premoves.clear();
  expect(premoves.type("Nf3")).toBeUndefined();
  step(2, "e7e5");
  step(1, "g1f3");
  step(2, "b8c6");
  expect(premoves.type("Ke3")).toContain("Ke3");
  expect(premoves.type("Bb5")).toBeUndefined();
  expect(sent).toEqual(["g1f3", "f1b5"]);
});
