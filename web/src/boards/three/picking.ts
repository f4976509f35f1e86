/** Something that can be picked, as it lies on the screen. Lengths are in CSS pixels. */
export interface Spot {
  cell: number;
  role: "target" | "movable" | "other";
  /** It covers what is within `radius` of the line between these. */
  foot: Point;
  head: Point;
  radius: number;
  /** From the camera, in cells. */
  depth: number;
  opacity: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Pointer extends Point {
  /** How far outside a thing the pointer may be and still mean it. */
  reach: number;
  /** How far outside a playable thing still counts as on it: a finger hides what it presses. */
  blur: number;
}

export const MOUSE = { reach: 9, blur: 0 };
export const FINGER = { reach: 24, blur: 5 };

/** Under this opacity a piece is scenery. */
const FAINT = 0.4;

/**
 * What a press most likely means, best first. A piece that is hit beats a target that is only
 * near, since a wrong move costs more than a wrong selection.
 */
const CLAIMS = [
  "on target",
  "on movable",
  "on other",
  "near target",
  "ground",
  "near movable",
  "near other",
  "on faint",
  "near faint",
] as const;

/** What a cell of depth weighs against a miss by one radius. Pieces hide each other; dots do not. */
const DEPTH_WEIGHT = { piece: 0.3, dot: 0.02 };

function distanceToLine({ x, y }: Point, { foot, head }: Spot): number {
  const [dx, dy] = [head.x - foot.x, head.y - foot.y];
  const along = ((x - foot.x) * dx + (y - foot.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(x - foot.x - share * dx, y - foot.y - share * dy);
}

function judge(spot: Spot, pointer: Pointer): { rank: number; cost: number } | undefined {
  const { role, radius, opacity, depth } = spot;
  const distance = distanceToLine(pointer, spot);
  if (opacity === 0 || distance > radius + pointer.reach) return undefined;
  const on = distance <= radius + (role === "other" ? 0 : pointer.blur);
  const kind = opacity < FAINT && role !== "target" ? "faint" : role;
  const hides = on && role !== "target";
  return {
    rank: CLAIMS.indexOf(`${on ? "on" : "near"} ${kind}`),
    cost: distance / radius + depth * DEPTH_WEIGHT[hides ? "piece" : "dot"] + 2 * (1 - opacity),
  };
}

/** The cell that a pointer means. `ground` is the cell of a board that lies under it, if any. */
export function pick(spots: Iterable<Spot>, pointer: Pointer, ground?: number): number | undefined {
  const rank = ground === undefined ? CLAIMS.length : CLAIMS.indexOf("ground");
  let best = { cell: ground, rank, cost: 0 };
  for (const spot of spots) {
    const claim = judge(spot, pointer);
    if (claim && (claim.rank - best.rank || claim.cost - best.cost) < 0) {
      best = { cell: spot.cell, ...claim };
    }
  }
  return best.cell;
}
