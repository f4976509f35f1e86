import type { ReadonlySignal } from "@preact/signals";
import { Piece } from "../ui/piece.tsx";
import type { Tone } from "../ui/sides.tsx";

/** How far a pressed pointer may wander and still make a click. */
const CLICK_SLOP_PX = 5;

/** Where a pointer carries a piece, and how wide it is, in the window's pixels. */
export interface Carried {
  type: string;
  tone: Tone;
  x: number;
  y: number;
  size: number;
}

export function cellElement(target: EventTarget | null): HTMLElement | null {
  return target instanceof Element ? target.closest("[data-cell]") : null;
}

export function cellOf(target: EventTarget | null): number | undefined {
  const element = cellElement(target);
  return element ? Number(element.dataset.cell) : undefined;
}

/** A touch stays with the element that it began on, so ask what lies under it now. */
export function cellUnder(event: PointerEvent): number | undefined {
  return cellOf(document.elementFromPoint(event.clientX, event.clientY));
}

export function hasWandered(start: { x: number; y: number }, event: PointerEvent): boolean {
  return Math.hypot(event.clientX - start.x, event.clientY - start.y) > CLICK_SLOP_PX;
}

/** Takes a signal, so that a moving pointer redraws this and nothing else. */
export function DraggedPiece({ carried }: { carried: ReadonlySignal<Carried | undefined> }) {
  if (!carried.value) return null;
  const { type, tone, x, y, size } = carried.value;
  return (
    <div class="dragged" style={{ left: `${x}px`, top: `${y}px`, width: `${size}px` }}>
      <Piece type={type} tone={tone} />
    </div>
  );
}
