import { expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../web/src/engine/engine.ts";
import { Replay } from "../../web/src/engine/replay.ts";

const engine = await loadEngine();

function seenAfter(...lines: string[]) {
  const replay = new Replay(engine, { rules: "chess" });
  onTestFinished(() => replay.dispose());
  const seen = lines.map((line) => {
    const actions = line.split(" ").filter(Boolean);
    const { position, traces, moved } = replay.after(actions);
    return { position, traces, moved, record: replay.record(actions) };
  });
  return seen.at(-1);
}

test.each([
  ["back", "e4 d5"],
  ["to the start", ""],
  ["on again", "e4 d5 exd5 Qxd5"],
  ["further than before", "e4 d5 exd5 Qxd5 Nc3"],
  ["another way to the same last move", "e4 e6 Nc3 d5 exd5 Qxd5"],
])("a replay that has gone back shows what a new one would: %s", (_, line) => {
  expect(seenAfter("e4 d5 exd5 Qxd5", "e4", line)).toEqual(seenAfter(line));
});
