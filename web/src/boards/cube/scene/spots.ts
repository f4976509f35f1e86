import type { Pointer, Spot } from "../../three/picking.ts";
import { pick } from "../../three/picking.ts";
import { pieceHeight } from "../../three/piece_set.ts";
import { clearance } from "./armies.ts";
import type { Frame } from "./frame.ts";
import { boardOf } from "./lattice.ts";
import { DOT_RADIUS } from "./marks.ts";
import { unit } from "./paint.ts";
import { cellHolding, centreOf, floorOf } from "./space.ts";
import type { Stack } from "./stacks.ts";

/** In cells: between a piece's waist and its foot. */
const PIECE_RADIUS = 0.25;
/** A dot is hit a little outside what is drawn. */
const DOT_HALO = 1.8;

type Scene = Omit<Frame, "progress">;

/** The cell of the chosen layer whose square lies under the pointer. */
function groundAt(pointer: Pointer, scene: Scene): number | undefined {
  const board = scene.picture.pickEmpty ? boardOf(scene) : undefined;
  const point = board && scene.lens.onPlane(pointer, unit(board.across), board.at);
  return point && cellHolding(point.add(board.inward), scene.picture.viewpoint);
}

/** The cell that a pointer means, among the pieces and marks of a picture. */
export function cellMeant(pointer: Pointer, scene: Scene, stacks: readonly Stack[]) {
  const { picture, lens, visibility } = scene;
  const { marks, movable, viewpoint } = picture;
  const cellsOf = (...kinds: string[]) =>
    new Set(marks.filter(({ kind }) => kinds.includes(kind)).map(({ cell }) => cell));
  const targets = cellsOf("move", "capture");
  const ground = groundAt(pointer, scene);

  const spots: Spot[] = [];
  for (const { cell, top, pile, scale } of stacks) {
    const height = pile + scale * pieceHeight(top.type);
    const cover = lens.cover(floorOf(cell, viewpoint), height, PIECE_RADIUS);
    const opacity = cover ? visibility.ofCell(cell) * clearance(cover.depth) : 0;
    const role = targets.has(cell) ? "target" : movable.has(cell) ? "movable" : "other";
    // Where a board is there to be pressed, the ghosts of other layers must not cover it.
    const inTheWay = ground !== undefined && role === "other" && opacity < 1;
    if (cover && !inTheWay) spots.push({ cell, role, opacity, ...cover });
  }
  for (const cell of cellsOf("move", "capture", "reach", "hint", "focus")) {
    const cover = lens.cover(centreOf(cell, viewpoint), 0, DOT_HALO * DOT_RADIUS);
    const role = targets.has(cell) ? "target" : "other";
    if (cover) spots.push({ cell, role, opacity: 1, ...cover });
  }
  return pick(spots, pointer, ground);
}
