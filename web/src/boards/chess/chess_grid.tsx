import "./chess_grid.css";
import type { MoveEntry } from "../../table/move_entry.ts";
import { BoardGrid, type CellMarks } from "../board_grid.tsx";
import { type CellFacts, cellName } from "../cell_facts.ts";
import { showCoordinates } from "./chess_settings.tsx";
import { squaresInView } from "./squares.ts";

interface Props {
  facts: Map<number, CellFacts>;
  entry: MoveEntry;
  flipped: boolean;
  marksOf?(cell: number): CellMarks | undefined;
}

/** The style sheet writes them, since each square's own name is what a screen reader needs. */
function coordinates(cell: number, index: number) {
  const [file, rank] = cellName(cell, "chess");
  return (
    <>
      {index % 8 === 0 && <span class="coordinate of-rank" data-name={rank} />}
      {index >= 56 && <span class="coordinate of-file" data-name={file} />}
    </>
  );
}

/** The squares of the ordinary board, with no pieces on them. */
export function ChessGrid({ flipped, ...grid }: Props) {
  return (
    <BoardGrid
      {...grid}
      label="Board"
      family="chess"
      cells={squaresInView(flipped)}
      contents={showCoordinates.value ? coordinates : () => null}
    />
  );
}
