import { cellOf, cellUnder } from "../cell_pointer.tsx";
import type { Pen, Sketch } from "./sketch.ts";

interface Options {
  sketch: Sketch;
  position: string;
  /** Whether the main button, a finger and Enter draw too, and move no pieces. */
  penInHand: boolean;
  /** Called as the right button goes down. True if that has called something off instead. */
  callOff(): boolean;
}

export function penOf({ shiftKey, ctrlKey, altKey }: MouseEvent): Pen {
  if (shiftKey || ctrlKey) return altKey ? "orange" : "red";
  return altKey ? "blue" : "green";
}

/** Listeners for an element around the board, which keep from it the presses that draw. */
export function sketchInput({ sketch, position, penInHand, callOff }: Options) {
  const { stroke } = sketch;
  const begin = (cell: number, event: MouseEvent) => {
    stroke.value = { from: cell, to: cell, ink: penOf(event) };
  };
  const finish = (cell: number | undefined) => {
    const shape = stroke.value;
    stroke.value = undefined;
    if (shape && cell !== undefined) sketch.toggle(position, { ...shape, to: cell });
  };
  return {
    onPointerDownCapture(event: PointerEvent) {
      const cell = cellOf(event.target);
      if (cell === undefined) return;
      if (event.button !== 2 && !penInHand) return sketch.clear(position);
      event.stopPropagation();
      if (event.button === 2 && callOff()) return;
      (event.target as Element).setPointerCapture(event.pointerId);
      begin(cell, event);
    },
    onPointerMove(event: PointerEvent) {
      const shape = stroke.value;
      const to = shape && event.buttons !== 0 ? cellUnder(event) : undefined;
      if (shape && to !== undefined && to !== shape.to) stroke.value = { ...shape, to };
    },
    onPointerUp: (event: PointerEvent) => finish(cellUnder(event)),
    onPointerCancel: () => finish(undefined),
    onClickCapture(event: MouseEvent) {
      const cell = cellOf(event.target);
      if (!penInHand || cell === undefined) return;
      event.stopPropagation();
      const byKey = event.detail === 0;
      if (byKey && stroke.value) finish(cell);
      else if (byKey) begin(cell, event);
    },
    onContextMenu: (event: Event) => event.preventDefault(),
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Escape") return;
      finish(undefined);
      sketch.clear(position);
      callOff();
    },
  };
}
