import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { MoveEntry } from "../table/move_entry.ts";
import { Piece } from "../ui/piece.tsx";
import { type Family, toneOf } from "../ui/sides.tsx";
import type { CellFacts } from "./cell_facts.ts";

/** How far a pressed pointer may wander and still make a click. */
export const CLICK_SLOP_PX = 5;

interface Props {
  class: string;
  family: Family;
  facts: Map<number, CellFacts>;
  entry: MoveEntry;
  /** Called before a move that ends a drag, which needs no animation. */
  onDrop?(): void;
  children: ComponentChildren;
}

/** A press on a piece that can move. It becomes a drag once the pointer leaves its place. */
interface Grip {
  cell: number;
  wasHeld: boolean;
  x: number;
  y: number;
  size: number;
}

function cellElement(target: EventTarget | null): HTMLElement | null {
  return target instanceof Element ? target.closest("[data-cell]") : null;
}

function cellOf(target: EventTarget | null): number | undefined {
  const element = cellElement(target);
  return element ? Number(element.dataset.cell) : undefined;
}

/** A touch stays with the element that it began on, so ask what lies under it now. */
function cellUnder(event: PointerEvent): number | undefined {
  return cellOf(document.elementFromPoint(event.clientX, event.clientY));
}

function DraggedPiece(props: Pick<Props, "family" | "facts"> & { drag: Signal<Grip | undefined> }) {
  const drag = props.drag.value;
  const piece = drag && props.facts.get(drag.cell)?.pieces.at(-1);
  if (!piece) return null;
  const style = { left: `${drag.x}px`, top: `${drag.y}px`, width: `${drag.size}px` };
  return (
    <div class="dragged" style={style}>
      <Piece type={piece.type} tone={toneOf(piece.side, props.family)} />
    </div>
  );
}

/**
 * Feeds clicks, drags and keys on the grids inside it to a move entry; a drag may cross grids.
 * Only a piece is taken on the way down. All else waits for a click, which a scroll never makes.
 */
export function BoardInput({ entry, family, facts, onDrop, children, ...rest }: Props) {
  const grip = useRef<Grip | undefined>(undefined);
  const clickIsSpent = useRef(false);
  const drag = useSignal<Grip>();
  const hover = (cell: number | undefined) => {
    entry.hovered.value = cell;
  };
  const letGo = () => {
    grip.current = undefined;
    drag.value = undefined;
  };

  const down = (event: PointerEvent) => {
    const cell = cellOf(event.target);
    hover(cell);
    clickIsSpent.current = false;
    if (event.button !== 0 || cell === undefined) return;
    if (!entry.movable.value.has(cell) || entry.targets.value.has(cell)) return;
    const wasHeld = entry.source.value?.from === cell;
    if (!wasHeld) entry.press(cell);
    const element = cellElement(event.target);
    element?.setPointerCapture(event.pointerId);
    const size = element?.offsetWidth ?? 0;
    grip.current = { cell, wasHeld, x: event.clientX, y: event.clientY, size };
    clickIsSpent.current = true;
  };

  const move = (event: PointerEvent) => {
    hover(cellUnder(event));
    const start = grip.current;
    const { clientX: x, clientY: y } = event;
    if (start && (drag.value || Math.hypot(x - start.x, y - start.y) > CLICK_SLOP_PX)) {
      drag.value = { ...start, x, y };
    }
  };

  const up = (event: PointerEvent) => {
    const start = grip.current;
    const cell = cellUnder(event);
    letGo();
    if (!start) return;
    if (cell !== undefined && entry.targets.value.has(cell)) {
      onDrop?.();
      entry.press(cell);
    } else if (cell !== start.cell || start.wasHeld) {
      entry.cancel();
    }
  };

  const click = (event: MouseEvent) => {
    const cell = cellOf(event.target);
    const byKey = event.detail === 0;
    if (cell !== undefined && (byKey || !clickIsSpent.current)) entry.press(cell);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens for the buttons inside it.
    <div
      class={rest.class}
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={up}
      onPointerCancel={letGo}
      onPointerLeave={(event) => event.pointerType === "mouse" && hover(undefined)}
      onFocusIn={(event) => hover(cellOf(event.target))}
      onKeyDown={(event) => event.key === "Escape" && entry.cancel()}
      onClick={click}
    >
      {children}
      <DraggedPiece drag={drag} family={family} facts={facts} />
    </div>
  );
}
