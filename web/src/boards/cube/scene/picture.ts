import type { Arrow, View } from "../../../engine/engine.ts";
import type { Axis, Viewpoint } from "../geometry.ts";
import type { LayerTurn } from "../layer_turn.ts";

export type MarkKind =
  /** The piece in hand, and those that would move with it. */
  | "held"
  /** Where the piece in hand may go. */
  | "move"
  | "capture"
  /** Where a piece that is only being looked at could go. */
  | "reach"
  | "attacker"
  | "danger"
  | "check"
  | "hint"
  /** The two ends of the move that waits for the viewer's turn. */
  | "queued"
  /** The cell that the viewer has asked about. */
  | "focus";

export interface Mark {
  cell: number;
  kind: MarkKind;
  /** Gives a `reach` or an `attacker` that side's colour. */
  side?: number;
  /** Of a `move` or a `capture`: the piece would be in danger there. */
  risky?: boolean;
}

export type LineKind =
  /** A seat's latest move. */
  | "last"
  /** The move that a press would make. */
  | "aim"
  /** From a piece to a cell that it reaches. */
  | "trace"
  | "attack"
  | "check"
  | "queued"
  | "hint";

/** `from` is negative for a piece that comes out of the reserve. */
export interface Line {
  from: number;
  to: number;
  kind: LineKind;
  side?: number;
  label?: string;
}

export interface TurnMark extends LayerTurn {
  kind: "preview" | "last" | "hint";
  side?: number;
}

/** The action that led to a position. */
export interface Arrival {
  arrows: readonly Arrow[];
  turn?: LayerTurn;
}

/** Everything that the scene draws, as plain data. The scene knows no rules. */
export interface Picture {
  view: View;
  /** Names the position: when it changes, `arrival` is animated. */
  position: string;
  arrival?: Arrival;
  viewpoint: Viewpoint;
  /** The armies whose targets are drawn as the pieces that they wait for. */
  ownArmies: readonly number[];
  axis: Axis;
  /** The chosen layer across `axis`. With none, nothing fades. */
  layer: number | undefined;
  movable: ReadonlySet<number>;
  /** Whether the cube's floor serves as a board to press while no layer is chosen. */
  pickFloor?: boolean;
  hovered: number | undefined;
  marks: readonly Mark[];
  lines: readonly Line[];
  stars?: readonly number[];
  turns?: readonly TurnMark[];
}
