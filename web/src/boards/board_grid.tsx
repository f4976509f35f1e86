import "./board_grid.css";
import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { MoveEntry } from "../table/move_entry.ts";
import { type Family, toneOf } from "../ui/sides.tsx";
import { type CellFacts, cellName, describeFacts } from "./cell_facts.ts";

interface Props {
  label: string;
  family: Family;
  /** The 64 cells, in reading order. */
  cells: readonly number[];
  facts: Map<number, CellFacts>;
  entry: MoveEntry;
  /** Cells to tint, such as a layer that is about to turn. */
  lit?: ReadonlySet<number>;
  contents(cell: number, index: number): ComponentChildren;
}

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -8,
  ArrowDown: 8,
};

function isDark(cell: number): boolean {
  return (cell + (cell >> 3) + (cell >> 6)) % 2 === 0;
}

/** Each board is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent, index: number): void {
  const step = KEY_STEPS[event.key];
  if (!step || !(event.currentTarget instanceof HTMLElement)) return;
  event.preventDefault();
  const next = event.currentTarget.parentElement?.children[index + step];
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
export function BoardGrid({ label, family, cells, facts, entry, lit, contents }: Props) {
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
        const words = [cellName(cell, family), describeFacts(known, family), reach];
        return (
          <button
            key={cell}
            type="button"
            class={classOf(cell, known)}
            data-cell={cell}
            tabIndex={index === 0 ? 0 : -1}
            aria-label={words.filter(Boolean).join(", ")}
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
