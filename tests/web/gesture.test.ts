import { describe, expect, test } from "vitest";
import { Gesture, REPEAT_MS } from "../../web/src/boards/gesture.ts";

/** A row of cells, each 100 pixels wide, that notes what it is told. */
function board(pointerType: string) {
  const page = new EventTarget();
  const told: string[] = [];
  const state = { firstCell: 0, now: 0 };
  const handlers = {
    cellAt: ({ clientX }: PointerEvent) => state.firstCell + Math.floor(clientX / 100),
    plays: () => true,
    press: (cell: number | undefined) => cell,
    tap: (cell: number) => told.push(`tap ${cell}`),
    drop: (from: number, to: number | undefined) => told.push(`drop ${from} on ${to}`),
    cancel: (cell: number) => told.push(`cancel ${cell}`),
  };
  const gesture = new Gesture<number>(() => handlers, page);
  const send = (type: string, clientX: number, more: Partial<PointerEvent> = {}) => {
    const event = new Event(type, { cancelable: true });
    const pointer = { pointerType, pointerId: 1, isPrimary: true, button: 0, buttons: 1 };
    Object.assign(event, { ...pointer, clientX, clientY: 0, detail: 1, ...more });
    Object.defineProperty(event, "timeStamp", { value: state.now });
    page.dispatchEvent(event);
    if (type === "pointerdown") gesture.down(event as PointerEvent);
    return event;
  };
  const lift = (x: number) => {
    send("pointerup", x);
    return send("click", x);
  };
  const stroke = (from: number, ...through: number[]) => {
    send("pointerdown", from);
    for (const x of through) send("pointermove", x);
    return lift(through.at(-1) ?? from);
  };
  return { told, state, send, lift, stroke };
}

describe.each([
  ["mouse", 5],
  ["touch", 10],
  ["pen", 10],
])("with a %s", (tool, slop) => {
  test("a press that hardly moves is a tap where it began, and one that travels is a drag", () => {
    const { told, stroke } = board(tool);
    stroke(99, 99 + slop);
    stroke(399, 400 + slop);
    expect(told).toEqual(["tap 0", "drop 3 on 4"]);
  });

  test("the click that follows a tap or a drag reaches nothing else, and a later one does", () => {
    const { stroke, send } = board(tool);
    expect(stroke(50).defaultPrevented).toBe(true);
    expect(stroke(250, 350).defaultPrevented).toBe(true);
    expect(send("click", 350).defaultPrevented).toBe(false);
  });

  test("a press that the browser makes no click of is no tap", () => {
    const { told, send, stroke } = board(tool);
    send("pointerdown", 50);
    send("pointerup", 50);
    expect(send("click", 0, { detail: 0 }).defaultPrevented).toBe(false);
    stroke(350);
    expect(told).toEqual(["tap 3"]);
  });

  test("a board that shifts under a press leaves it a tap on its first cell, and never a drag", () => {
    const { told, state, send, lift } = board(tool);
    send("pointerdown", 50);
    state.firstCell = 10;
    lift(50);
    send("pointerdown", 350);
    state.firstCell = 20;
    send("pointermove", 351 + slop);
    lift(351 + slop);
    expect(told).toEqual(["tap 0"]);
  });

  test("a board that shifts under a resting drag takes no drop", () => {
    const { told, state, send, lift } = board(tool);
    send("pointerdown", 50);
    send("pointermove", 250);
    state.firstCell = 10;
    lift(250);
    expect(told).toEqual([]);
  });

  test("a double tap does not play on a cell that its first half has brought there", () => {
    const { told, state, stroke } = board(tool);
    stroke(50);
    state.firstCell = 10;
    stroke(52);
    expect(told).toEqual(["tap 0"]);
    state.now += REPEAT_MS;
    stroke(52);
    expect(told).toEqual(["tap 0", "tap 10"]);
  });

  test("quick taps on neighbouring cells both count", () => {
    const { told, stroke } = board(tool);
    stroke(98);
    stroke(102);
    expect(told).toEqual(["tap 0", "tap 1"]);
  });

  test.each([
    ["a cancelled pointer", "pointercancel", {}],
    ["a second finger", "pointerdown", { pointerId: 2, isPrimary: false }],
  ])("%s calls a drag off", (_, type, more) => {
    const { told, send, lift } = board(tool);
    send("pointerdown", 50);
    send("pointermove", 250);
    send(type, 250, more);
    lift(250);
    expect(told).toEqual(["cancel 0"]);
  });
});

test("a mouse's second button calls a drag off, and opens no menu", () => {
  const { told, send, lift } = board("mouse");
  send("pointerdown", 50);
  send("pointermove", 250);
  send("pointermove", 250, { button: 2, buttons: 3 });
  expect(send("contextmenu", 250, { button: 2 }).defaultPrevented).toBe(true);
  lift(250);
  expect(told).toEqual(["cancel 0"]);
});
