import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { MoveEntry } from "../table/move_entry.ts";
import { type Family, toneOf } from "../ui/sides.tsx";
import type { CellFacts } from "./cell_facts.ts";
import {
  type Carried,
  cellElement,
  cellOf,
  cellUnder,
  DraggedPiece,
  hasWandered,
} from "./cell_pointer.tsx";

interface Props {
  class: string;
  family: Family;
  facts: Map<number, CellFacts>;
  entry: MoveEntry;
  /** Called before a move that ends a drag on this cell, which needs no animation. */
  onDrop?(cell: number): void;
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

/**
 * Feeds clicks, drags and keys on the grids inside it to a move entry; a drag may cross grids.
 * Only a piece is taken on the way down. All else waits for a click, which a scroll never makes.
 */
export function BoardInput({ entry, family, facts, onDrop, children, ...rest }: Props) {
  const grip = useRef<Grip | undefined>(undefined);
  /** The cell that the main button went down on, if its piece cannot move. */
  const stuck = useRef<number | undefined>(undefined);
  const clickIsSpent = useRef(false);
  const carried = useSignal<Carried>();
  const hover = (cell: number | undefined) => {
    entry.hovered.value = cell;
  };
  const letGo = () => {
    grip.current = stuck.current = undefined;
    carried.value = undefined;
  };
  const abandon = () => {
    letGo();
    entry.cancel();
  };

  const down = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    const cell = cellOf(event.target);
    hover(cell);
    clickIsSpent.current = false;
    if (event.button !== 0 || cell === undefined) return;
    if (!entry.movable.value.has(cell)) {
      stuck.current = facts.get(cell)?.pieces.length ? cell : undefined;
      return;
    }
    const wasHeld = entry.source.value?.from === cell;
    // A piece that is also a target, such as a castling rook, is taken up only by a drag.
    if (!entry.targets.value.has(cell)) {
      if (!wasHeld) entry.press(cell);
      clickIsSpent.current = true;
    }
    const element = cellElement(event.target);
    element?.setPointerCapture(event.pointerId);
    const size = element?.offsetWidth ?? 0;
    grip.current = { cell, wasHeld, x: event.clientX, y: event.clientY, size };
  };

  const move = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    hover(cellUnder(event));
    const start = grip.current;
    if (!start || !(carried.value || hasWandered(start, event))) return;
    if (!clickIsSpent.current) entry.pick(start.cell);
    clickIsSpent.current = true;
    const piece = facts.get(start.cell)?.pieces.at(-1);
    // The piece may have been captured while it was carried.
    if (!piece || entry.source.value?.from !== start.cell) return letGo();
    const tone = toneOf(piece.side, family);
    carried.value = { ...start, type: piece.type, tone, x: event.clientX, y: event.clientY };
  };

  const up = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    const start = grip.current;
    const cell = cellUnder(event);
    // Trying to drag a piece that cannot move picks it, so that the board can say why.
    if (stuck.current !== undefined && stuck.current !== cell) entry.pick(stuck.current);
    letGo();
    if (!start || !clickIsSpent.current) return;
    if (cell === undefined || (cell === start.cell && start.wasHeld)) return entry.cancel();
    if (cell === start.cell) return;
    if (entry.targets.value.has(cell)) onDrop?.(cell);
    entry.drop(cell);
  };

  const leave = (event: PointerEvent) => {
    stuck.current = undefined;
    if (event.pointerType === "mouse") hover(undefined);
  };

  const click = (event: MouseEvent) => {
    const cell = cellOf(event.target);
    const byKey = event.detail === 0;
    if (cell !== undefined && (byKey || !clickIsSpent.current)) entry.press(cell);
  };

  /** An Escape that puts a piece back does nothing more, such as cancel a queued move. */
  const putBack = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    if (family === "cube" && entry.picked.value !== undefined) event.preventDefault();
    abandon();
  };

  /** The right button calls a drag off. A long touch asks for a menu too, but has no such button. */
  const menu = (event: MouseEvent) => {
    if (!grip.current) return;
    event.preventDefault();
    if (event.button === 2) abandon();
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens for the buttons inside it.
    <div
      class={rest.class}
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={up}
      onPointerCancel={letGo}
      onPointerLeave={leave}
      onFocusIn={(event) => hover(cellOf(event.target))}
      onKeyDown={putBack}
      onContextMenu={menu}
      onClick={click}
    >
      {children}
      <DraggedPiece carried={carried} />
    </div>
  );
}
