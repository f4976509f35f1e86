import "./chess_board.css";
import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Arrow } from "../../engine/engine.ts";
import type { Snapshot } from "../../engine/replay.ts";
import { playSound } from "../../sound/sounds.ts";
import type { MoveEntry } from "../../table/move_entry.ts";
import type { MoveMark } from "../../table/play.ts";
import { BoardInput } from "../board_input.tsx";
import { cellFacts } from "../cell_facts.ts";
import { attackNote, refusalNote } from "./board_notes.ts";
import type { BoardView } from "./board_view.ts";
import { ChessGrid } from "./chess_grid.tsx";
import { showTargets, solidBoard } from "./chess_settings.tsx";
import { PieceLayer } from "./piece_layer.tsx";
import { PromotionColumn } from "./promotion_column.tsx";
import { Shapes } from "./shapes.tsx";
import type { Shape } from "./sketch.ts";
import { penOf, useSketchInput } from "./sketch_input.ts";
import { SolidBoard } from "./solid_board.tsx";
import { squareStyle } from "./squares.ts";

/** How long the cause of a refusal stays over the board. */
const REFUSAL_MS = 5000;

interface Props {
  snapshot: Snapshot;
  entry: MoveEntry;
  view: BoardView;
  flipped: boolean;
  /** An engine's arrows. */
  advice?: readonly Shape[];
  /** The judgement of the move that led here. */
  mark?: MoveMark;
  premoves?: { queued: readonly Arrow[]; clear(): void };
}

/** Why a move was refused, for a while. Someone who is `inspecting` pieces has tried none yet. */
function useRefusal({ diagram }: Snapshot, entry: MoveEntry, inspecting: boolean) {
  const note = inspecting && !entry.refused.value ? undefined : refusalNote(diagram, entry);
  useEffect(() => {
    if (!note) return;
    // Pressing an idle square is also how a piece is put down, so only a culprit is worth a sound.
    if (note.cells.length > 0) playSound("refused");
    const timer = setTimeout(() => entry.cancel(), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [note?.message]);
  return note;
}

/** The ordinary board, flat or in 3D, for a table or for analysis. */
export function ChessBoard({ snapshot, entry, view, flipped, advice = [], mark, premoves }: Props) {
  const { sketch } = view;
  const { position, diagram } = snapshot;
  const dropped = useRef<number | undefined>(undefined);
  const lacksWebGl = useSignal(false);
  const solid = solidBoard.value && !lacksWebGl.value;
  const facts = useMemo(() => cellFacts(snapshot), [snapshot]);
  const refusal = useRefusal(snapshot, entry, view.showsAttacks.value);

  const held = entry.source.value?.from;
  const asked = view.showsAttacks.value
    ? (held ?? entry.hovered.value ?? entry.picked.value)
    : undefined;
  const attacks = asked === undefined ? undefined : attackNote(diagram, asked);
  const premoved = premoves?.queued.flatMap(({ from, to }) => [from, to]) ?? [];
  const shapes = [...advice, ...sketch.on(position)];
  const noted = {
    premove: premoved,
    attacked: attacks?.cells,
    attacker: attacks?.attackers,
    culprit: refusal?.cells,
  };
  const marksOf = (cell: number) => {
    const having = (...names: (keyof typeof noted)[]) =>
      names.filter((name) => noted[name]?.includes(cell));
    const words = having("premove", "attacked");
    return { words, classes: [...words, ...having("attacker", "culprit")] };
  };

  const callOff = () => {
    const busy = !!entry.source.value || premoved.length > 0;
    entry.cancel();
    premoves?.clear();
    return busy;
  };
  const pressSolid = (cell: number | undefined) => {
    sketch.clear(position);
    if (cell === undefined) callOff();
  };
  const sketchInput = useSketchInput({
    sketch,
    position,
    penInHand: view.penInHand.value,
    callOff,
  });
  const choices = entry.choices.value;
  const arrival = snapshot.traces[0]?.action.arrows[0]?.to;
  const layers = ["flat-board", solid && "behind", view.penInHand.value && "drawing"];
  return (
    <div class="chess-board">
      {solid && (
        <SolidBoard
          {...{ facts, entry, flipped, shapes, noted }}
          onPress={pressSolid}
          onArrow={(from, to, keys) =>
            callOff() || sketch.toggle(position, { from, to, ink: penOf(keys) })
          }
          onUnavailable={() => {
            lacksWebGl.value = true;
          }}
        />
      )}
      <div class={layers.filter(Boolean).join(" ")} {...sketchInput}>
        <BoardInput
          class={showTargets.value ? "" : "no-targets"}
          family="chess"
          facts={facts}
          entry={entry}
          onDrop={(cell) => {
            dropped.current = cell;
          }}
        >
          <ChessGrid facts={facts} entry={entry} flipped={flipped} marksOf={marksOf} />
          <PieceLayer pieces={snapshot.view.pieces} {...{ flipped, held, dropped }} />
          <Shapes shapes={shapes} stroke={sketch.stroke} flipped={flipped} />
          {mark && arrival !== undefined && (
            <span class={`square-verdict ${mark.tone}`} style={squareStyle(arrival, flipped)}>
              <b aria-hidden="true">{mark.symbol}</b>
            </span>
          )}
        </BoardInput>
      </div>
      {choices && (
        <PromotionColumn
          {...{ choices, entry, flipped }}
          side={facts.get(held ?? -1)?.pieces[0]?.side ?? snapshot.turn}
        />
      )}
      <div class="board-note" role="status">
        {refusal && <p class="refusal sentence">{refusal.message}</p>}
        {!refusal && attacks && <p>{attacks.message}</p>}
      </div>
      {solidBoard.value && lacksWebGl.value && (
        <p class="no-3d muted" role="status">
          This browser cannot draw 3D, so the board stays flat.
        </p>
      )}
    </div>
  );
}
