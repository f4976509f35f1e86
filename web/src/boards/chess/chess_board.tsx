import "./chess_board.css";
import { Chessboard } from "cm-chessboard";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Snapshot } from "../../engine/replay.ts";
import type { MoveEntry } from "../../table/move_entry.ts";
import { BoardGrid } from "../board_grid.tsx";
import { BoardInput } from "../board_input.tsx";
import { cellFacts, cellName } from "../cell_facts.ts";
import { moveDurationMs } from "../motion.ts";
import { SuggestionArrow } from "./suggestion_arrow.tsx";

const FROM_WHITE = Array.from({ length: 64 }, (_, index) => index ^ 56);
const FROM_BLACK = FROM_WHITE.toReversed();

function coordinates(cell: number, index: number) {
  const [file, rank] = cellName(cell, "chess");
  return (
    <>
      {index % 8 === 0 && <span class="rank">{rank}</span>}
      {index >= 56 && <span class="file">{file}</span>}
    </>
  );
}

/**
 * cm-chessboard draws and animates the pieces, over the grid and input that the cube also uses.
 * Its own input and coordinates write style attributes, which the content security policy refuses.
 */
export function ChessBoard(props: { snapshot: Snapshot; entry: MoveEntry; flipped: boolean }) {
  const { snapshot, entry, flipped } = props;
  const holder = useRef<HTMLDivElement>(null);
  const board = useRef<Chessboard | undefined>(undefined);
  const dropped = useRef(false);
  const facts = useMemo(() => cellFacts(snapshot), [snapshot]);

  useLayoutEffect(() => {
    if (!holder.current) return;
    const pieces = new Chessboard(holder.current, {
      position: snapshot.position,
      orientation: flipped ? "b" : "w",
      style: { cssClass: "bare", showCoordinates: false, animationDuration: moveDurationMs() },
    });
    board.current = pieces;
    return () => pieces.destroy();
  }, [flipped]);

  useLayoutEffect(() => {
    void board.current?.setPosition(snapshot.position, !dropped.current);
    dropped.current = false;
  }, [snapshot.position]);

  const cells = flipped ? FROM_BLACK : FROM_WHITE;
  const suggestion = entry.suggested.value?.arrows[0];
  const onDrop = () => {
    dropped.current = true;
  };
  return (
    <BoardInput class="chess-board" family="chess" facts={facts} entry={entry} onDrop={onDrop}>
      <BoardGrid
        label="Board"
        family="chess"
        cells={cells}
        facts={facts}
        entry={entry}
        contents={coordinates}
      />
      <div ref={holder} class="chess-pieces" aria-hidden="true" />
      {suggestion && <SuggestionArrow arrow={suggestion} cells={cells} />}
    </BoardInput>
  );
}
