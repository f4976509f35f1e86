import "./flat_boards.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Snapshot } from "../../engine/replay.ts";
import type { MoveEntry } from "../../table/move_entry.ts";
import { Piece } from "../../ui/piece.tsx";
import { SideMark, toneOf } from "../../ui/sides.tsx";
import { BoardGrid } from "../board_grid.tsx";
import { BoardInput } from "../board_input.tsx";
import { type CellFacts, cellFacts } from "../cell_facts.ts";
import { type Axis, coordinate, slices, type Viewpoint } from "./geometry.ts";
import { readLayerTurn } from "./layer_turn.ts";

interface Props {
  snapshot: Snapshot;
  entry: MoveEntry;
  viewpoint: Viewpoint;
  axis: Axis;
  /** The armies whose targets are drawn as the pieces that they wait for. */
  ownArmies: number[];
  /** Fills the ninth place of the three by three layout. */
  children: ComponentChildren;
}

function CellContents({ facts, ownArmies }: { facts: CellFacts; ownArmies: number[] }) {
  const top = facts.pieces.at(-1);
  const anchor = facts.goals.find((goal) => goal.anchored);
  const ownGoal = facts.goals.find((goal) => ownArmies.includes(goal.side));
  const goal = anchor ?? ownGoal;
  return (
    <>
      {goal && <span class={`goal tone-${toneOf(goal.side)} ${anchor ? "anchored" : ""}`} />}
      {!top && ownGoal && (
        <span class="wanted">
          <Piece type={ownGoal.type} tone={toneOf(ownGoal.side)} />
        </span>
      )}
      {!top && !ownGoal && (
        <span class="others-goals">
          {facts.goals.map(({ side }) => (
            <SideMark key={side} side={side} />
          ))}
        </span>
      )}
      {top && <Piece type={top.type} tone={toneOf(top.side)} />}
      {top && (
        <span class="badge">
          <SideMark side={top.side} />
        </span>
      )}
      {facts.pieces.length > 1 && <span class="height">{facts.pieces.length}</span>}
    </>
  );
}

function Labels({ kind, labels }: { kind: string; labels: string[] }) {
  return (
    <div class={`labels ${kind}`} aria-hidden="true">
      {labels.map((label) => (
        <span key={label}>{label}</span>
      ))}
    </div>
  );
}

/** The cube cut into eight boards. */
export function FlatBoards({ snapshot, entry, viewpoint, axis, ownArmies, children }: Props) {
  const facts = useMemo(() => cellFacts(snapshot), [snapshot]);
  const boards = useMemo(() => slices(viewpoint, axis), [viewpoint, axis]);
  const turned = readLayerTurn(entry.suggested.value) ?? readLayerTurn(snapshot.traces[0]?.action);
  const inTurn = (cell: number) => turned && coordinate(cell, turned.axis) === turned.layer;
  const contents = (cell: number) => {
    const known = facts.get(cell);
    return known && <CellContents facts={known} ownArmies={ownArmies} />;
  };
  return (
    <BoardInput class="flat-boards" family="cube" facts={facts} entry={entry}>
      {boards.map(({ title, cells, columns, rows }) => {
        const moves = cells.filter((cell) => entry.targets.value.has(cell)).length;
        return (
          <figure key={title} class="slice">
            <figcaption>
              {title}
              {moves > 0 && <span class="reach">{moves === 1 ? "1 move" : `${moves} moves`}</span>}
            </figcaption>
            <Labels kind="rows" labels={rows} />
            <BoardGrid
              label={title}
              family="cube"
              cells={cells}
              facts={facts}
              entry={entry}
              lit={new Set(cells.filter(inTurn))}
              contents={contents}
            />
            <Labels kind="columns" labels={columns} />
          </figure>
        );
      })}
      {children}
    </BoardInput>
  );
}
