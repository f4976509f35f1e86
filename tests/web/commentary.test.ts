import { signal } from "@preact/signals";
import { expect, onTestFinished, test } from "vitest";
import { completeSetup, loadEngine, orThrow, type Setup } from "../../web/src/engine/engine.ts";
import { Replay } from "../../web/src/engine/replay.ts";
import type { Outcome, TableEvent, TableUpdate } from "../../web/src/net/protocol.gen.ts";
import { describeStep, newsSince } from "../../web/src/screens/table/commentary.ts";
import { endingText } from "../../web/src/screens/table/wording.ts";
import { Play } from "../../web/src/table/play.ts";
import { ADA, opening, stepped, TABLE, update, watched } from "./events.ts";

const engine = await loadEngine();
const chess = (position = "") => ({ rules: "chess", position });
const race = (rules: string, pieces: string, reserve = "-", turns = "-") => ({
  rules,
  position: `${pieces} 1 1 123456 - 0,0,0,0,0,0 ${reserve} ${turns}`,
});

/** Ada has White. `hear` gives the news that an update makes. */
function sitDown(setup: Setup) {
  const { table, tell } = watched(engine, update(opening(orThrow(completeSetup(engine, setup)))));
  const send = () => Promise.reject(new Error("nothing is to be sent"));
  const play = new Play({ id: TABLE, engine, table, account: signal(ADA.id), send });
  onTestFinished(() => play.dispose());
  const hear = (events: TableEvent[], fields: Partial<TableUpdate> = {}) => {
    const before = table.value;
    tell(update(events, fields));
    return newsSince(play, before);
  };
  return { play, hear };
}

test.each<[Setup, string, string]>([
  [chess(), "g1f3", "White: knight from g1 to f3."],
  [chess(), "e2e4 d7d5 e4d5", "White: pawn from e4 to d5, takes the pawn."],
  [chess(), "e2e4 a7a6 e4e5 d7d5 e5d6", "White: pawn from e5 to d6, takes a pawn en passant."],
  [chess(), "f2f3 e7e5 g2g4 d8h4", "Black: queen from d8 to h4. White is mated."],
  [chess(), "resign:2", "Black resigns."],
  [chess("5k2/8/8/8/8/8/8/4K2R w K - 0 1"), "O-O", "White castles kingside. Black is in check."],
  [chess("8/P6k/8/8/8/8/8/K7 w - - 0 1"), "a7a8r", "White: pawn from a7 to a8, becomes a rook."],
  [{ rules: "asgard" }, "pass", "White passes."],
  [race("asgard", "a11=1K", "1N"), "N@e41", "White restores a knight to e4 level 1."],
  [race("rubik/1", "a11=1K", "-", "333333"), "X3-", "White turns file c by minus 90 degrees."],
  [
    race("asgard/1", "d51=1R,d53=3P"),
    "d51d53",
    "White: rook from d5 level 1 to d5 level 3, lands on North's pawn. Scores 1, now 1. White has 1\u00a0anchor.",
  ],
  [
    {
      rules: "classic",
      position: "a11=1K,h12=4R,b13=4R,a23=4R,b23=4R,c11=4R,h88=4K 1 5 14 - 0,0,0,0,0,0 - -",
    },
    "a11g71",
    "White's king retreats to g7 level 1.",
  ],
  [
    { rules: "hodge" },
    "d41d53",
    "White: knight from d4 level 1 to d5 level 3, with all three armies. Scores 1, now 1.",
  ],
])("the last of %j %s is told as: %s", (setup, actions, sentence) => {
  const { play, hear } = sitDown(setup);
  const replay = new Replay(engine, setup);
  const record = replay.record(actions.split(" "));
  replay.dispose();
  hear(
    record.map((step, at) => ({
      ...stepped(5 + at, step.side, step.action),
      notation: step.notation,
    })),
  );
  expect(describeStep(play, record.length)).toBe(sentence);
});

test("moves, offers, take-backs and the result are each told once, in order", () => {
  const { hear } = sitDown(chess());
  expect(hear([stepped(5, 1, "e2e4"), stepped(6, 2, "e7e5")])).toEqual([
    "White: pawn from e2 to e4.",
    "Black: pawn from e7 to e5.",
    "Your turn.",
  ]);
  const offers = [{ offer: "stop" as const, sides: [2] }];
  expect(hear([], { seq: 6, offers })).toEqual(["Black offered a draw."]);
  expect(hear([], { seq: 6, offers })).toEqual([]);
  expect(hear([{ type: "taken-back", seq: 7, at: 0, steps: 2 }])).toEqual([
    "2\u00a0moves taken back.",
    "Your turn.",
  ]);
  const outcome = { reason: "timeout" as const, places: [1, 2] };
  const end: TableEvent[] = [
    stepped(8, 2, "timeout:2"),
    { type: "finished", seq: 9, at: 0, outcome },
  ];
  expect(hear(end, { status: "finished", turn: null })).toEqual([
    "Black is out of time.",
    "You win. Black ran out of time.",
  ]);
});

const TRIO = { rules: "classic", sides: "135" };

test.each<[Setup, [number, string][], Outcome, string]>([
  [chess(), [[2, "resign:2"]], { reason: "resignation", places: [1, 2] }, "Black resigned"],
  [chess(), [[1, "abandon:1"]], { reason: "abandonment", places: [2, 1] }, "White left the game"],
  [
    chess("k7/8/1K6/8/8/8/8/7R w - - 0 1"),
    [[1, "h1h8"]],
    { reason: "checkmate", places: [1, 2] },
    "Black was checkmated",
  ],
  [
    chess("k7/8/1K6/8/8/8/8/7R w - - 0 1"),
    [[1, "timeout:1"]],
    { reason: "timeout", places: [1, 1] },
    "White ran out of time, and Black cannot mate",
  ],
  [
    TRIO,
    [
      [3, "timeout:3"],
      [1, "resign:1"],
    ],
    { reason: "last-standing", places: [2, 0, 3, 0, 1, 0] },
    "White resigned",
  ],
])("the result says who ended the game, and how (%#)", (setup, steps, outcome, text) => {
  const { play, hear } = sitDown(setup);
  const { seq } = play.table.value;
  hear(steps.map(([side, action], index) => stepped(seq + 1 + index, side, action)));
  expect(endingText(play, outcome)).toBe(text);
});
