import "./board_grid.css";
import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { MoveEntry } from "../table/move_entry.ts";
import { type Family, toneOf } from "../ui/sides.tsx";
import { type CellFacts, cellName, describeFacts } from "./cell_facts.ts";

/** What a board adds to a cell's look, and to its name for a screen reader. */
export interface CellMarks {
  classes?: readonly string[];
  words?: readonly string[];
}

interface Props {
  label: string;
  family: Family;
  /** The 64 cells, in reading order. */
  cells: readonly number[];
  facts: Map<number, CellFacts>;
  entry: MoveEntry;
  /** Cells to tint, such as a layer that is about to turn. */
  lit?: ReadonlySet<number>;
  marksOf?(cell: number): CellMarks | undefined;
  /** Leaves the board out of the Tab order, where several boards make one stop. */
  skipTab?: boolean;
  contents(cell: number, index: number): ComponentChildren;
}

/** Where each key leads from a column and a row. */
const KEY_STEPS: Record<string, (column: number, row: number) => [number, number]> = {
  ArrowLeft: (column, row) => [Math.max(0, column - 1), row],
  ArrowRight: (column, row) => [Math.min(7, column + 1), row],
  ArrowUp: (column, row) => [column, Math.max(0, row - 1)],
  ArrowDown: (column, row) => [column, Math.min(7, row + 1)],
  Home: (_, row) => [0, row],
  End: (_, row) => [7, row],
};

function isDark(cell: number): boolean {
  return (cell + (cell >> 3) + (cell >> 6)) % 2 === 0;
}

/** Each board is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent, index: number): void {
  const step = KEY_STEPS[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!step || modified || !(event.currentTarget instanceof HTMLElement)) return;
  event.preventDefault();
  const [column, row] = step(index % 8, index >> 3);
  const next = event.currentTarget.parentElement?.children[column + 8 * row];
  if (next instanceof HTMLButtonElement) next.focus();
}

/** Apart from the grid, so that a moving pointer redraws these frames and nothing else. */
function HoverFrames({ cells, entry }: Pick<Props, "cells" | "entry">) {
  const framed = useComputed(() => {
    const linked = entry.aimed.value?.arrows.map(({ to }) => to) ?? [];
    return [...new Set([entry.hovered.value, ...linked])];
  });
  const indices = framed.value.map((cell) => cells.indexOf(cell ?? -1)).filter((at) => at >= 0);
  return (
    <>
      {indices.map((index) => (
        <span
          key={index}
          class="hover-frame"
          style={{ translate: `${index % 8}00% ${index >> 3}00%` }}
        />
      ))}
    </>
  );
}

/** Eight by eight cells, with the marks that both games share. `BoardInput` takes its presses. */
export function BoardGrid(props: Props) {
  const { label, family, cells, facts, entry, lit, marksOf, skipTab, contents } = props;
  /** The place that Tab returns to. It is moved by hand, so that a step redraws no cell. */
  const stop = useRef(0);
  const moveStop = (cell: HTMLElement, index: number) => {
    const before = cell.parentElement?.children[stop.current];
    if (before instanceof HTMLElement) before.tabIndex = -1;
    cell.tabIndex = skipTab ? -1 : 0;
    stop.current = index;
  };
  const suggested = entry.suggested.value?.arrows.flatMap(({ from, to }) => [from, to]) ?? [];
  const classOf = (cell: number, known: CellFacts | undefined) => {
    const target = entry.targets.value.get(cell)?.[0];
    const classes = [
      "cell",
      isDark(cell) && "dark",
      known?.core && "core",
      known?.check && "check",
      known?.tracedBy && `traced tone-${toneOf(known.tracedBy, family)}`,
      lit?.has(cell) && "lit",
      suggested.includes(cell) && "suggested",
      entry.movable.value.has(cell) && "movable",
      entry.held.value.has(cell) && "held",
      target && "target",
      target && (target.capture ? "capture" : known?.pieces.length && "occupied"),
    ];
    return classes.filter(Boolean).join(" ");
  };
  return (
    <fieldset class={`grid ${family}`} aria-label={label}>
      {cells.map((cell, index) => {
        const known = facts.get(cell);
        const reach = entry.targets.value.has(cell) ? "legal move" : "";
        const held = entry.held.value.has(cell) ? "in hand" : "";
        const { classes = [], words: more = [] } = marksOf?.(cell) ?? {};
        const words = [cellName(cell, family), describeFacts(known, family), held, reach, ...more];
        return (
          <button
            key={index}
            type="button"
            class={[classOf(cell, known), ...classes].join(" ")}
            data-cell={cell}
            tabIndex={index === stop.current && !skipTab ? 0 : -1}
            aria-label={words.filter(Boolean).join(", ")}
            onFocus={(event) => moveStop(event.currentTarget, index)}
            onKeyDown={(event) => moveFocus(event, index)}
          >
            {contents(cell, index)}
          </button>
        );
      })}
      <HoverFrames cells={cells} entry={entry} />
    </fieldset>
  );
}
