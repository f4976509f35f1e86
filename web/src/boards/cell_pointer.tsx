import type { ReadonlySignal } from "@preact/signals";
import { Piece } from "../ui/piece.tsx";
import type { Tone } from "../ui/sides.tsx";

/** Where a pointer carries a piece, and how wide it is, in the window's pixels. */
export interface Carried {
  type: string;
  tone: Tone;
  x: number;
  y: number;
  size: number;
}

export function cellOf(target: EventTarget | null): number | undefined {
  const element = target instanceof Element ? target.closest<HTMLElement>("[data-cell]") : null;
  return element ? Number(element.dataset.cell) : undefined;
}

/** A piece at the pointer, as wide as the cells inside `boards`. */
export function carriedAt(
  event: PointerEvent,
  boards: Element | null,
  piece: Pick<Carried, "type" | "tone">,
): Carried {
  const size = boards?.querySelector("[data-cell]")?.clientWidth ?? 0;
  return { ...piece, size, x: event.clientX, y: event.clientY };
}

/** A touch stays with the element that it began on, so ask what lies under it now. */
export function cellUnder(event: PointerEvent): number | undefined {
  return cellOf(document.elementFromPoint(event.clientX, event.clientY));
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
