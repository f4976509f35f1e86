import { cellOf, cellUnder } from "../cell_pointer.tsx";
import { isAimed } from "../gesture.ts";
import { useGesture } from "../use_gesture.ts";
import type { Pen, Shape, Sketch } from "./sketch.ts";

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
export function useSketchInput({ sketch, position, penInHand, callOff }: Options) {
  const { stroke } = sketch;
  const begin = (cell: number, event: MouseEvent) => {
    stroke.value = { from: cell, to: cell, ink: penOf(event) };
    return stroke.value;
  };
  const finish = (shape: Shape | undefined, to: number | undefined) => {
    stroke.value = undefined;
    if (shape && to !== undefined) sketch.toggle(position, { ...shape, to });
  };
  const gesture = useGesture<Shape>({
    cellAt: cellUnder,
    press: (cell, event) => (cell === undefined ? undefined : begin(cell, event)),
    tap: (shape) => finish(shape, shape.from),
    drag(shape, event) {
      const to = cellUnder(event);
      if (to !== undefined && to !== stroke.value?.to) stroke.value = { ...shape, to };
    },
    drop: finish,
    release: (shape) => finish(shape, undefined),
  });
  return {
    onPointerDownCapture(event: PointerEvent) {
      if (cellOf(event.target) === undefined) return;
      if (event.button !== 2 && !penInHand) return sketch.clear(position);
      event.stopPropagation();
      if (event.button !== 2 || !callOff()) gesture.down(event);
    },
    onClickCapture(event: MouseEvent) {
      const cell = cellOf(event.target);
      if (!penInHand || cell === undefined) return;
      event.stopPropagation();
      if (!isAimed(event)) return;
      if (stroke.value) finish(stroke.value, cell);
      else begin(cell, event);
    },
    onContextMenu: (event: Event) => event.preventDefault(),
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Escape") return;
      gesture.cancel();
      stroke.value = undefined;
      sketch.clear(position);
      callOff();
    },
  };
}
