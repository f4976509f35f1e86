// How the cube is laid out for a viewer. None of this is a law of the game.

/** x (files), y (ranks) or z (levels). */
export type Axis = 0 | 1 | 2;

export interface Direction {
  axis: Axis;
  reversed: boolean;
}

/** The cube's axes as they run for someone behind a face. */
export interface Viewpoint {
  right: Direction;
  up: Direction;
  forward: Direction;
}

/** One layer of the cube as a flat board. */
export interface Slice {
  layer: number;
  title: string;
  /** In reading order. */
  cells: number[];
  columns: string[];
  rows: string[];
}

export const AXES: readonly Axis[] = [0, 1, 2];
export const LAYERS = [0, 1, 2, 3, 4, 5, 6, 7];
export const LAYER_NOUNS = ["File", "Rank", "Level"] as const;

const along = (axis: Axis): Direction => ({ axis, reversed: false });
const against = (axis: Axis): Direction => ({ axis, reversed: true });

/** From the four walls, levels are floors. White's view is mirrored to keep file a on the left. */
const UPRIGHT: Viewpoint = { right: along(0), up: along(2), forward: along(1) };
const VIEWPOINTS: Record<number, Viewpoint> = {
  1: { right: along(0), up: along(1), forward: along(2) },
  2: { right: along(1), up: along(2), forward: against(0) },
  3: UPRIGHT,
  4: { right: along(0), up: along(1), forward: against(2) },
  5: { right: against(1), up: along(2), forward: along(0) },
  6: { right: against(0), up: along(2), forward: against(1) },
};

/** The view from behind a side's home face, or the upright cube for someone with no side. */
export function viewpointOf(side: number | undefined): Viewpoint {
  return VIEWPOINTS[side ?? 0] ?? UPRIGHT;
}

export function coordinate(cell: number, axis: Axis): number {
  return (cell >> (3 * axis)) & 7;
}

/** Turns a coordinate into a count of steps in a direction, and back. */
export function stepsAlong({ reversed }: Direction, value: number): number {
  return reversed ? 7 - value : value;
}

export function cellAt(...parts: [Axis, number][]): number {
  return parts.reduce((cell, [axis, value]) => cell + (value << (3 * axis)), 0);
}

/** "c", "3" or "L3". */
export function layerLabel(axis: Axis, layer: number): string {
  return axis === 0 ? "abcdefgh".charAt(layer) : `${axis === 2 ? "L" : ""}${layer + 1}`;
}

/** How a flat board's columns and rows run, so that the viewer's pawns go up where they can. */
export function planeOf({ right, up, forward }: Viewpoint, axis: Axis) {
  return {
    across: axis === right.axis ? up : right,
    upward: axis === forward.axis ? up : forward,
  };
}

/** The eight layers across an axis. */
export function slices(viewpoint: Viewpoint, axis: Axis): Slice[] {
  const { across, upward } = planeOf(viewpoint, axis);
  const columns = LAYERS.map((step) => stepsAlong(across, step));
  const rows = LAYERS.map((step) => stepsAlong(upward, 7 - step));
  return LAYERS.map((layer) => ({
    layer,
    title: `${LAYER_NOUNS[axis]} ${layerLabel(axis, layer).replace("L", "")}`,
    cells: rows.flatMap((row) =>
      columns.map((column) => cellAt([axis, layer], [upward.axis, row], [across.axis, column])),
    ),
    columns: columns.map((column) => layerLabel(across.axis, column)),
    rows: rows.map((row) => layerLabel(upward.axis, row)),
  }));
}

/** The cell in the same row and column of another layer. */
export function inLayer(cell: number, axis: Axis, layer: number): number {
  return cell + cellAt([axis, layer]) - cellAt([axis, coordinate(cell, axis)]);
}
