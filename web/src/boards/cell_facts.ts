import type { PieceView, TargetView } from "../engine/engine.ts";
import type { Snapshot } from "../engine/replay.ts";
import { pieceName } from "../ui/piece.tsx";
import { armyName, capitalised, type Family } from "../ui/sides.tsx";

/** What there is to show in one cell. */
export interface CellFacts {
  /** From the bottom of the stack up. */
  pieces: PieceView[];
  label?: string;
  /** The targets that armies want to anchor here. */
  goals: TargetView[];
  core?: boolean;
  check?: boolean;
  /** The seat whose latest move began or ended here. */
  tracedBy?: number;
}

/** A snapshot's facts by cell. Cells with nothing to show are left out. */
export function cellFacts(snapshot: Pick<Snapshot, "view" | "traces">): Map<number, CellFacts> {
  const { view, traces } = snapshot;
  const cells = new Map<number, CellFacts>();
  const at = (cell: number) => {
    const facts = cells.get(cell) ?? { pieces: [], goals: [] };
    cells.set(cell, facts);
    return facts;
  };
  for (const piece of view.pieces) at(piece.cell).pieces[piece.height] = piece;
  for (const { cell, label } of view.stacks) at(cell).label = label;
  for (const goal of view.targets) at(goal.cell).goals.push(goal);
  for (const cell of view.core) at(cell).core = true;
  for (const cell of view.checks) at(cell).check = true;
  for (const { side, action } of traces.toReversed()) {
    for (const cell of action.arrows.flatMap(({ from, to }) => [from, to])) {
      if (cell >= 0) at(cell).tracedBy = side;
    }
  }
  return cells;
}

/** "e4" in chess, "e4.L3" in the cube. */
export function cellName(cell: number, family: Family): string {
  const square = `${"abcdefgh"[cell % 8]}${((cell >> 3) % 8) + 1}`;
  return family === "chess" ? square : `${square}.L${(cell >> 6) + 1}`;
}

/** A cell's contents in words, top piece first; empty if it has none. */
export function describeFacts(facts: CellFacts | undefined, family: Family): string {
  if (!facts) return "";
  const name = (piece: PieceView | TargetView) =>
    `${armyName(piece.side, family)} ${pieceName(piece.type)}`;
  const pieces = facts.pieces.map(name).reverse().join(" on ");
  const parts = [
    facts.label ? `${capitalised(facts.label)}: ${pieces}` : pieces,
    facts.check ? "in check" : "",
    ...facts.goals.map((goal) => `${goal.anchored ? "anchor of" : "target for"} ${name(goal)}`),
  ];
  return parts.filter(Boolean).join(", ");
}
