import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { MoveEntry } from "../table/move_entry.ts";
import { type Family, toneOf } from "../ui/sides.tsx";
import type { CellFacts } from "./cell_facts.ts";
import { type Carried, carriedAt, cellOf, cellUnder, DraggedPiece } from "./cell_pointer.tsx";
import { isAimed } from "./gesture.ts";
import { pieceGestures } from "./piece_gestures.ts";
import { useGesture } from "./use_gesture.ts";

interface Props {
  class: string;
  family: Family;
  facts: Map<number, CellFacts>;
  entry: MoveEntry;
  /** Called before a move that ends a drag on this cell, which needs no animation. */
  onDrop?(cell: number): void;
  children: ComponentChildren;
}

/** Feeds taps, drags and keys on the grids inside it to a move entry; a drag may cross grids. */
export function BoardInput({ entry, family, facts, onDrop, children, ...rest }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const carried = useSignal<Carried>();
  const hover = (cell: number | undefined) => {
    entry.hovered.value = cell;
  };
  const letGo = () => {
    carried.value = undefined;
  };
  const pieces = pieceGestures(entry, {
    carry(cell, event) {
      const piece = facts.get(cell)?.pieces.at(-1);
      if (!piece) return;
      const tone = toneOf(piece.side, family);
      carried.value = carriedAt(event, root.current, { type: piece.type, tone });
    },
    land: (cell) => onDrop?.(cell),
  });
  const gesture = useGesture({
    ...pieces,
    cellAt: cellUnder,
    drag(grip, event) {
      letGo();
      pieces.drag(grip, event);
    },
    drop(grip, to) {
      if (grip.movable) pieces.drop(grip, to);
      else if (to === grip.cell) pieces.tap(grip);
      // Trying to drag a piece that cannot move picks it, so that the board can say why.
      else if (facts.get(grip.cell)?.pieces.length) entry.pick(grip.cell);
    },
    release: letGo,
  });

  const follow = (event: PointerEvent) => event.isPrimary && hover(cellUnder(event));
  const click = (event: MouseEvent) => {
    const cell = cellOf(event.target);
    if (cell !== undefined && isAimed(event)) entry.press(cell);
  };

  /** An Escape that puts a piece back does nothing more, such as cancel a queued move. */
  const putBack = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    if (family === "cube" && entry.picked.value !== undefined) event.preventDefault();
    gesture.cancel();
    entry.cancel();
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens for the buttons inside it.
    <div
      ref={root}
      class={rest.class}
      onPointerDown={(event) => {
        follow(event);
        gesture.down(event);
      }}
      onPointerMove={follow}
      onPointerLeave={(event) => event.pointerType === "mouse" && hover(undefined)}
      onFocusIn={(event) => hover(cellOf(event.target))}
      onKeyDown={putBack}
      onClick={click}
    >
      {children}
      <DraggedPiece carried={carried} />
    </div>
  );
}
