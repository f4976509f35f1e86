import { type Signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Carried, cellOf, cellUnder, hasWandered } from "../../boards/cell_pointer.tsx";
import type { Diagram } from "../../engine/diagram.ts";
import { toneOf } from "../../ui/sides.tsx";

export interface Kind {
  side: number;
  type: string;
}

/** What a press on a square does: move the piece there, remove it, or put one of a kind there. */
export type Tool = "move" | "erase" | Kind;

/** A press on a piece of the board or of a palette, which may become a drag. */
interface Grip {
  piece: Kind;
  from: number | undefined;
  x: number;
  y: number;
}

export function sameTool(a: Tool | undefined, b: Tool): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.side === b.side && a.type === b.type;
}

function paletteKind(target: EventTarget | null): Kind | undefined {
  const button = target instanceof Element ? target.closest<HTMLElement>("[data-type]") : null;
  const { side, type } = button?.dataset ?? {};
  return type ? { side: Number(side), type } : undefined;
}

/** Presses and drags that edit a position. The listeners go on what holds board and palettes. */
export function useSetupInput(diagram: Signal<Diagram>, tool: Signal<Tool>) {
  const grip = useRef<Grip | undefined>(undefined);
  const clickIsSpent = useRef(false);
  const carried = useSignal<Carried>();
  /** The square whose piece a second press will move. */
  const held = useSignal<number>();
  const pieceOn = (cell: number | undefined) =>
    diagram.value.view.pieces.find((piece) => piece.cell === cell);

  const press = (cell: number) => {
    const [from, chosen] = [held.value, tool.value];
    held.value = undefined;
    if (chosen === "move") {
      if (from === undefined) held.value = pieceOn(cell)?.cell;
      else if (from !== cell) diagram.value = diagram.value.move(from, cell);
    } else if (chosen === "erase" || sameTool(pieceOn(cell), chosen)) {
      diagram.value = diagram.value.remove(cell);
    } else {
      diagram.value = diagram.value.place(cell, chosen.side, chosen.type);
    }
  };
  const letGo = () => {
    grip.current = undefined;
    carried.value = undefined;
  };

  const listeners = {
    onPointerDown(event: PointerEvent) {
      clickIsSpent.current = false;
      const from = cellOf(event.target);
      const piece = pieceOn(from) ?? paletteKind(event.target);
      if (event.button !== 0 || !piece) return;
      (event.target as Element).setPointerCapture(event.pointerId);
      grip.current = { piece, from, x: event.clientX, y: event.clientY };
    },
    onPointerMove(event: PointerEvent & { currentTarget: HTMLElement }) {
      const start = grip.current;
      if (!start || !(carried.value || hasWandered(start, event))) return;
      const size = event.currentTarget.querySelector("[data-cell]")?.clientWidth ?? 0;
      const { type, side } = start.piece;
      held.value = start.from;
      carried.value = {
        type,
        tone: toneOf(side, "chess"),
        size,
        x: event.clientX,
        y: event.clientY,
      };
    },
    onPointerUp(event: PointerEvent) {
      const dragged = carried.value && grip.current;
      letGo();
      if (!dragged) return;
      const { piece, from } = dragged;
      const to = cellUnder(event);
      const without = from === undefined ? diagram.value : diagram.value.remove(from);
      clickIsSpent.current = true;
      held.value = undefined;
      if (to === undefined) diagram.value = without;
      else if (to !== from) diagram.value = without.place(to, piece.side, piece.type);
    },
    onPointerCancel: letGo,
    onClickCapture(event: MouseEvent) {
      const cell = cellOf(event.target);
      if (clickIsSpent.current && event.detail !== 0) event.stopPropagation();
      else if (cell !== undefined) press(cell);
    },
    /** On a square, a piece's letter puts it there as in a FEN, and Delete empties it. */
    onKeyDown(event: KeyboardEvent) {
      const { key } = event;
      const cell = cellOf(event.target);
      if (cell === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      const type = key.toUpperCase();
      held.value = key === "Escape" ? undefined : held.value;
      if (key === "Delete" || key === "Backspace") diagram.value = diagram.value.remove(cell);
      if (/^[PNBRQK]$/.test(type)) {
        diagram.value = diagram.value.place(cell, key === type ? 1 : 2, type);
      }
    },
  };
  return { listeners, carried, held };
}
