import { type Signal, useSignal } from "@preact/signals";
import { type Carried, carriedAt, cellOf, cellUnder } from "../../boards/cell_pointer.tsx";
import { isAimed } from "../../boards/gesture.ts";
import { useGesture } from "../../boards/use_gesture.ts";
import type { Diagram } from "../../engine/diagram.ts";
import { toneOf } from "../../ui/sides.tsx";

export interface Kind {
  side: number;
  type: string;
}

/** What a press on a square does: move the piece there, remove it, or put one of a kind there. */
export type Tool = "move" | "erase" | Kind;

/** A press on a square or on a palette's piece, which may become a drag. */
interface Grip {
  piece: Kind | undefined;
  from: number | undefined;
  root: Element;
}

export function sameTool(a: Tool | undefined, b: Tool): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a.side === b.side && a.type === b.type;
}

/** Choosing a tool again puts it away. */
export function chooseTool(tool: Signal<Tool>, chosen: Tool): void {
  tool.value = sameTool(tool.value, chosen) ? "move" : chosen;
}

function paletteKind(target: EventTarget | null): Kind | undefined {
  const button = target instanceof Element ? target.closest<HTMLElement>("[data-type]") : null;
  const { side, type } = button?.dataset ?? {};
  return type ? { side: Number(side), type } : undefined;
}

/** Presses and drags that edit a position. The listeners go on what holds board and palettes. */
export function useSetupInput(diagram: Signal<Diagram>, tool: Signal<Tool>) {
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
  const gesture = useGesture<Grip>({
    cellAt: cellUnder,
    press(from, { button, target, currentTarget }) {
      const piece = pieceOn(from) ?? paletteKind(target);
      const idle = button !== 0 || (from === undefined && !piece);
      return idle ? undefined : { piece, from, root: currentTarget as Element };
    },
    tap({ piece, from }) {
      if (from !== undefined) press(from);
      else if (piece) chooseTool(tool, piece);
    },
    drag({ piece, from, root }, event) {
      if (!piece) return;
      held.value = from;
      carried.value = carriedAt(event, root, {
        type: piece.type,
        tone: toneOf(piece.side, "chess"),
      });
    },
    drop({ piece, from }, to) {
      if (!piece) {
        if (to !== undefined && to === from) press(to);
        return;
      }
      const without = from === undefined ? diagram.value : diagram.value.remove(from);
      if (to === undefined) diagram.value = without;
      else if (to !== from) diagram.value = without.place(to, piece.side, piece.type);
    },
    release() {
      if (carried.value) held.value = undefined;
      carried.value = undefined;
    },
  });

  const listeners = {
    onPointerDown: gesture.down,
    onClick(event: MouseEvent) {
      const cell = cellOf(event.target);
      if (cell !== undefined && isAimed(event)) press(cell);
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
