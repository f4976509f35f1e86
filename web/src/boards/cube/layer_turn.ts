import type { ActionView } from "../../engine/engine.ts";
import { AXES, type Axis, planeOf, type Viewpoint } from "./geometry.ts";

/** The parts of a layer turn's text, such as "Z3+". */
export interface LayerTurn {
  axis: Axis;
  layer: number;
  /** "+", "-" or "h". */
  amount: string;
}

const AXIS_LETTERS = "XYZ";

/** Each amount, and its name. */
export const ANGLES = [
  ["+", "+90°"],
  ["-", "−90°"],
  ["h", "180°"],
] as const;

export function readLayerTurn(action: ActionView | undefined): LayerTurn | undefined {
  if (action?.kind !== "layer-turn") return undefined;
  const [letter = "", layer, amount = ""] = action.action;
  return { axis: AXES[AXIS_LETTERS.indexOf(letter)] ?? 0, layer: Number(layer) - 1, amount };
}

export function layerTurnText({ axis, layer, amount }: LayerTurn): string {
  return `${AXIS_LETTERS[axis]}${layer + 1}${amount}`;
}

/** The turn as it appears on its own flat board, in degrees clockwise. */
export function clockwiseDegrees({ axis, amount }: LayerTurn, viewpoint: Viewpoint): number {
  if (amount === "h") return 180;
  const { across, upward } = planeOf(viewpoint, axis);
  // "+" carries the next axis on to the one after it. Each of these mirrors the picture.
  const mirrors = [
    across.axis !== (axis + 1) % 3,
    across.reversed,
    upward.reversed,
    amount === "-",
  ];
  return mirrors.filter(Boolean).length % 2 === 0 ? -90 : 90;
}
