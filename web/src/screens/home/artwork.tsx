import { Chequers } from "../../ui/chequers.tsx";
import { spriteId } from "../../ui/piece.tsx";
import type { Tone } from "../../ui/sides.tsx";

/** A piece standing on square (column, row) of a face. */
type Figure = readonly [type: string, tone: Tone, column: number, row: number];

const SQUARES = 4;

/** A small chequered face, and its pieces, under the plane transform `matrix`. */
function Face(props: { name: string; matrix: string; figures: Figure[] }) {
  return (
    <g class={`face ${props.name}`} transform={`matrix(${props.matrix})`}>
      <Chequers columns={SQUARES} rows={SQUARES} />
      {props.figures.map(([type, tone, column, row]) => (
        <use
          key={`${column}${row}`}
          class={`glyph tone-${tone}`}
          href={`#${spriteId(type, tone)}`}
          transform={`translate(${column} ${row}) scale(0.025)`}
        />
      ))}
    </g>
  );
}

export function CubeArt() {
  const top: Figure[] = [
    ["K", "white", 1, 1],
    ["P", "white", 0, 2],
    ["N", "black", 3, 1],
    ["R", "black", 2, 3],
  ];
  const left: Figure[] = [
    ["Q", "east", 1, 1],
    ["P", "east", 0, 3],
    ["B", "west", 3, 0],
    ["N", "west", 2, 2],
  ];
  const right: Figure[] = [
    ["N", "north", 1, 0],
    ["K", "north", 2, 2],
    ["R", "south", 0, 2],
    ["P", "south", 3, 1],
  ];
  return (
    <svg viewBox="-110 -124 220 248" aria-hidden="true">
      <Face name="top" matrix="26 15 -26 15 0 -120" figures={top} />
      <Face name="left" matrix="26 15 0 30 -104 -60" figures={left} />
      <Face name="right" matrix="26 -15 0 30 0 0" figures={right} />
    </svg>
  );
}

export function ChessArt() {
  const figures: Figure[] = [
    ["R", "black", 2, 0],
    ["K", "black", 3, 0],
    ["P", "black", 2, 1],
    ["P", "black", 3, 1],
    ["N", "white", 1, 1],
    ["Q", "white", 0, 3],
  ];
  return (
    <svg viewBox="-110 -124 220 248" aria-hidden="true">
      <Face name="board" matrix="45 -5 5 45 -100 -80" figures={figures} />
    </svg>
  );
}
