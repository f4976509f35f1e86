import type { Diagram } from "../../engine/diagram.ts";
import type { MoveEntry } from "../../table/move_entry.ts";
import { pieceName } from "../../ui/piece.tsx";
import { armyName } from "../../ui/sides.tsx";
import { cellName } from "../cell_facts.ts";

/** Something to say over the board, and the squares that it is about. */
export interface Note {
  message: string;
  cells: readonly number[];
}

const LIST = new Intl.ListFormat("en-GB");

function squares(cells: readonly number[]): string {
  return LIST.format(cells.map((cell) => cellName(cell, "chess")).sort());
}

/** Why the last attempt made no move, or why the piece that was pressed has none. */
export function refusalNote(diagram: Diagram, entry: MoveEntry): Note | undefined {
  const refused = entry.refused.value;
  if (refused) {
    const { from } = refused.source;
    const mover = diagram.view.pieces.find(({ cell }) => cell === from)?.side;
    if (mover === diagram.turn) return diagram.refusal(from, refused.to);
    return { message: "No reply would let that piece go there.", cells: [] };
  }
  const picked = entry.picked.value;
  if (picked === undefined || entry.source.value || entry.legal.value.length === 0) return;
  const piece = diagram.view.pieces.find(({ cell }) => cell === picked);
  if (piece?.side !== diagram.turn) return;
  const tried = diagram.moves(picked).find(({ safe }) => !safe);
  if (tried) return diagram.refusal(picked, tried.to);
  return { message: `This ${pieceName(piece.type)} has no move.`, cells: [] };
}

/** What the piece on a square attacks; or, for an empty square, who attacks it. */
export function attackNote(diagram: Diagram, cell: number): Note & { attackers: number[] } {
  const piece = diagram.view.pieces.find((standing) => standing.cell === cell);
  const name = cellName(cell, "chess");
  if (!piece) {
    const attackers = diagram.attackers(cell);
    const by = attackers.length > 0 ? `attacked from ${squares(attackers)}` : "not attacked";
    return { message: `The square ${name} is ${by}.`, cells: [cell], attackers };
  }
  const cells = diagram.attacks(cell);
  const who = `${armyName(piece.side, "chess")}’s ${pieceName(piece.type)} on ${name}`;
  return { message: `${who} attacks ${squares(cells) || "nothing"}.`, cells, attackers: [cell] };
}
