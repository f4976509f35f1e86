import type { MoveEntry } from "../../table/move_entry.ts";
import { lazy } from "../../ui/lazy.tsx";
import type { CellFacts } from "../cell_facts.ts";
import type { SquareMark } from "../chess3d/chess_picture.ts";
import { showCoordinates, showTargets } from "./chess_settings.tsx";
import type { Shape } from "./sketch.ts";

const ChessView3d = lazy(async () => (await import("../chess3d/chess_view.tsx")).ChessView3d);

interface Props {
  facts: Map<number, CellFacts>;
  entry: MoveEntry;
  flipped: boolean;
  shapes: readonly Shape[];
  /** The squares that the board has something to say about. */
  noted: Record<"premove" | "attacked" | "attacker" | "culprit", readonly number[] | undefined>;
  onPress(cell: number | undefined): void;
  onArrow(from: number, to: number, keys: MouseEvent): void;
  onUnavailable(): void;
}

/** The 3D board, marked as the flat one is. */
export function SolidBoard({ facts, entry, shapes, noted, ...view }: Props) {
  const marked = (kind: SquareMark["kind"], cells: Iterable<number> = []) =>
    Array.from(cells, (cell) => ({ cell, kind }));
  const where = (test: (known: CellFacts) => unknown) =>
    [...facts].filter(([, known]) => test(known)).map(([cell]) => cell);
  const targets = showTargets.value ? [...entry.targets.value] : [];
  const marks: SquareMark[] = [
    ...marked(
      "last",
      where(({ tracedBy }) => tracedBy),
    ),
    ...marked(
      "check",
      where(({ check }) => check),
    ),
    ...marked("premove", noted.premove),
    ...marked("attacked", noted.attacked),
    ...marked("attacker", noted.attacker),
    ...marked("culprit", noted.culprit),
    ...marked("held", entry.held.value),
    ...targets.flatMap(([cell, [action]]) => marked(action?.capture ? "capture" : "move", [cell])),
  ];
  return (
    <div class="solid-board">
      <ChessView3d
        {...view}
        entry={entry}
        pieces={[...facts.values()].flatMap(({ pieces }) => pieces)}
        movable={entry.movable.value}
        marks={marks}
        arrows={shapes}
        coordinates={showCoordinates.value}
      />
    </div>
  );
}
