import { assert, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { cell } from "./cells.ts";
import { cubeTable } from "./cube_table.ts";

/** White waits for Black, and has queued a move. */
function waiting(pieces: string, move: string) {
  const position = `a11=1K,h88=4K,${pieces} 4 5 14 - 0,0,0,0,0,0 - -`;
  const table = cubeTable({ rules: "classic", position });
  const { queue, entry } = table.play;
  assert(queue);
  entry.press(cell(move.slice(0, 3)));
  entry.press(cell(move.slice(3)));
  expect(queue.move.value?.action.action).toBe(move);
  expect(table.sent).toEqual([]);
  return { ...table, queue };
}

test("a move entered while waiting is sent once, as the turn comes", () => {
  const { hear, sent, queue } = waiting("d42=1R,d46=4N", "d42d46");
  hear("h88g88");
  expect(sent).toEqual(["d42d46"]);
  expect([queue.move.value, queue.dropped.value]).toEqual([undefined, undefined]);
});

test.each([
  ["d42=1R,d46=4N", "d42d46", "d46e66", "Black’s knight has left d4.L6."],
  ["d42=1R,g46=4R", "d42d46", "g46d46", "Black’s rook now stands on d4.L6."],
  ["d42=1R,g42=4R", "d42d46", "g42d42", "Your rook on d4.L2 has been taken, covered or moved."],
  ["d42=1R,g56=4R", "d42d46", "g56g46", "Your rook would now be in danger on d4.L6."],
  ["d42=1R,d46=4N,g44=4R", "d42d46", "g44d44", /blocked by Black's rook/],
  ["d42=1R,b18=4R", "d42d46", "b18a18", /king/],
])("with %s, %s is cancelled after %s", (pieces, move, reply, reason) => {
  const { hear, sent, queue, play } = waiting(pieces, move);
  hear(reply);
  expect(queue.dropped.value).toMatch(reason);
  expect([sent, queue.move.value, play.myTurn.value]).toEqual([[], undefined, true]);
});

test("a promotion's choice stays open while rivals move, and is played once the turn has come", () => {
  const position = "a11=1K,c37=1P,c81=3K,h88=5K 3 5 135 - 0,0,0,0,0,0 - -";
  const { play, hear, sent } = cubeTable({ rules: "classic", position });
  play.entry.press(cell("c37"));
  play.entry.press(cell("c38"));
  hear("c81d81");
  expect(play.entry.choices.value).toHaveLength(4);
  hear("h88g88");
  const rook = play.entry.choices.value?.find(({ piece }) => piece === "R");
  assert(rook);
  play.entry.confirm(rook);
  expect(sent).toEqual(["c37c38r"]);
});

test("a risk that the player could see when queuing does not cancel the move", () => {
  const { hear, sent } = waiting("d42=1R,g46=4R", "d42d46");
  hear("h88g88");
  expect(sent).toEqual(["d42d46"]);
});

test("a move that is unsafe only for a while is warned of, and then played", () => {
  const position = "a11=1K,d42=1R,c81=3K,g44=3R,h88=5K,e64=5N 3 5 135 - 0,0,0,0,0,0 - -";
  const { play, hear, sent } = cubeTable({ rules: "classic", position });
  play.queue?.put("d42d43");
  hear("g44d44");
  expect(play.queue?.objection.value).toMatch(/in danger/);
  expect(play.queue?.dropped.value).toBeUndefined();
  hear("e64d44");
  expect(sent).toEqual(["d42d43"]);
});

test("a take-back, or the end of our game, empties the queue", () => {
  const { play, hear, takeBack, sent } = cubeTable({ rules: "classic", sides: "135" });
  hear("c31c32");
  play.queue?.put("f31f32");
  takeBack();
  expect([play.queue?.dropped.value, sent]).toEqual(["A move was taken back.", []]);
  hear("c31c32");
  play.queue?.put("f31f32");
  hear("resign:1");
  expect([play.queue?.move.value, play.entry.legal.value]).toEqual([undefined, []]);
});

test.each([
  ["take-back", 4, []],
  ["take-back", 1, []],
  ["stop", 4, []],
  ["stop", 1, ["d42d46"]],
] as const)("while a %s of side %i stands, the queue sends %j", (kind, side, expected) => {
  const { offer, hear, sent } = waiting("d42=1R,d46=4N", "d42d46");
  offer(kind, side);
  hear("h88g88");
  expect(sent).toEqual(expected);
});

test("the choice of a promotion stays open while the rivals move", () => {
  const position = "a11=1K,d47=1P,c81=3K,h88=5K 3 5 135 - 0,0,0,0,0,0 - -";
  const { play, hear } = cubeTable({ rules: "classic", position });
  play.entry.press(cell("d47"));
  play.entry.press(cell("d48"));
  hear("c81c82");
  expect(play.entry.choices.value?.map(({ piece }) => piece).sort()).toEqual(["B", "N", "Q", "R"]);
});

test("a king that is mated before its turn has nothing to queue", () => {
  const position = "a11=1K,b22=5Q,b28=5R,h88=5K,g81=3K 3 5 135 - 0,0,0,0,0,0 - -";
  expect(cubeTable({ rules: "classic", position }).play.entry.legal.value).toEqual([]);
});

test("a pass and a layer turn wait for the turn itself", () => {
  const { play, hear } = cubeTable({ rules: "rubik/1" });
  hear("pass");
  expect(new Set(play.entry.legal.value.map(({ kind }) => kind))).toEqual(new Set(["move"]));
});

test("after a rival has resigned, an ally still cannot be captured by a queued or typed move", () => {
  const kings = "a11=1K,h21=2K,c13=3K,h78=4K,a57=5K,e83=6K";
  const position = `${kings},d42=1R,d46=4N 2 5 123456 - 0,0,0,0,0,0 - -`;
  const { play, hear } = cubeTable({ rules: "classic", sides: "14v25v36", position });
  hear("resign:3");
  const actions = play.entry.legal.value.map(({ action }) => action);
  expect(actions).toContain("d42d45");
  expect(actions).not.toContain("d42d46");
  expect(play.read("Rd4.L2-d4.L5")).toMatchObject({ action: "d42d45" });
  expect(play.read("d42d46")).toBeInstanceOf(Error);
});

describe("after a reload", () => {
  const position = "a11=1K,d42=1R,g56=4R,h88=4K 4 5 14 - 0,0,0,0,0,0 - -";
  const open = () => cubeTable({ rules: "classic", position });

  /** The table as the page finds it, when the game has gone on meanwhile. */
  function reloaded(meanwhile: (table: ReturnType<typeof open>) => void) {
    const table = open();
    meanwhile(table);
    table.play.queue?.keep();
    return { sent: table.sent, dropped: table.play.queue?.dropped.value };
  }

  beforeEach(() => {
    const stored = new Map<string, string>();
    vi.stubGlobal("localStorage", {
      getItem: stored.get.bind(stored),
      setItem: stored.set.bind(stored),
      removeItem: stored.delete.bind(stored),
    });
    onTestFinished(() => {
      vi.unstubAllGlobals();
      vi.restoreAllMocks();
    });
    const { queue } = open().play;
    queue?.keep();
    queue?.put("d42d46");
  });

  test("the move is played, and not again after another", () => {
    expect(reloaded(({ hear }) => hear("h88g88")).sent).toEqual(["d42d46"]);
    expect(reloaded(({ hear }) => hear("h88g88"))).toEqual({ sent: [], dropped: undefined });
  });

  test.each([
    [["g56g46"], "Your rook would now be in danger on d4.L6."],
    [["h88g88", "a11b11", "g88h88"], "Your turn has been played since."],
  ])("it is dropped if %j came meanwhile", (actions, dropped) => {
    expect(reloaded(({ hear }) => hear(...actions))).toEqual({ sent: [], dropped });
  });

  test("it is dropped after a take-back, though the same move was made again", () => {
    const found = reloaded(({ hear, takeBack }) => {
      hear("h88g88");
      takeBack();
      hear("h88g88");
    });
    expect(found).toEqual({ sent: [], dropped: "A move was taken back." });
  });

  test("it is dropped the next day", () => {
    vi.spyOn(Date, "now").mockReturnValue(Date.now() + 86_400_000);
    const dropped = "You were away for too long.";
    expect(reloaded(({ hear }) => hear("h88g88"))).toEqual({ sent: [], dropped });
  });
});
