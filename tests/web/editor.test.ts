import { expect, test } from "vitest";
import { loadEngine } from "../../web/src/engine/engine.ts";
import { Editor } from "../../web/src/screens/editor/editor.ts";
import { cell } from "./cells.ts";

const engine = await loadEngine();
const REST = " 1 1 1 - 0,0,0,0,0,0 - -";

function edit(position: string) {
  const told: string[] = [];
  const editor = new Editor(engine, position, (news) => told.push(news));
  const press = (...names: string[]) => {
    for (const name of names) editor.entry.press(cell(name));
  };
  return { editor, told, press, pieces: () => editor.diagram.position.split(" ")[0] };
}

test("a press places the chosen piece, replaces another, and removes its like", () => {
  const { editor, told, press, pieces } = edit(`a11=1K,b11=1R${REST}`);
  editor.side.value = 2;
  editor.choose("N");
  press("b11", "c11", "d11", "c11");
  expect(pieces()).toBe("a11=1K,b11=2N,d11=2N");
  expect(told.slice(-2)).toEqual(["East knight on d1.L1.", "c1.L1 is empty."]);
});

test("the move tool carries a piece anywhere, and the eraser removes one", () => {
  const { editor, press, pieces } = edit(`a11=1K,b11=1R${REST}`);
  editor.choose("move");
  press("e55", "a11", "h88");
  editor.choose("erase");
  press("b11");
  expect(pieces()).toBe("h88=1K");
});

test("layers turn without limit, and undo and redo walk through the turns", () => {
  const { editor, pieces } = edit(`a11=1K${REST}`);
  for (let turns = 0; turns < 5; turns++) editor.turn({ axis: 2, layer: 0, amount: "+" });
  expect(pieces()).toBe("h11=1K");
  editor.undo();
  editor.undo();
  expect(pieces()).toBe("a81=1K");
  editor.redo();
  expect(pieces()).toBe("a11=1K");
  editor.clear();
  expect([pieces(), editor.canRedo.value]).toEqual(["-", false]);
});

test("a bad text names its fault, and neither it nor the position is lost", () => {
  const { editor, pieces } = edit(`a11=1K${REST}`);
  editor.draft.value = `z99=1Q${REST}`;
  editor.load();
  expect(editor.fault.value).toContain("z99");
  expect([editor.draft.value, pieces()]).toEqual([`z99=1Q${REST}`, "a11=1K"]);
  editor.draft.value = ` h88=1Q${REST}\n`;
  editor.load();
  expect([editor.draft.value, editor.fault.value, pieces()]).toEqual([
    undefined,
    undefined,
    "h88=1Q",
  ]);
});

test("an address that cannot be read becomes the draft, beside the whole army", () => {
  const { editor } = edit("nonsense");
  expect([editor.draft.value, editor.diagram.view.pieces.length]).toEqual(["nonsense", 16]);
  expect(editor.fault.value).toBeTruthy();
});

test("an unlawful position can be edited on, and lists its problems until it is mended", () => {
  const { editor, press } = edit(`a11=1K${REST}`);
  editor.choose("K");
  press("h88");
  expect(editor.diagram.problems).toEqual([expect.stringContaining("king")]);
  press("a11");
  expect(editor.diagram.problems).toEqual([]);
});
