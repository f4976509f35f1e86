import type { Vector3 } from "three";
import type { Pointer, Spot } from "../../three/picking.ts";
import { pick } from "../../three/picking.ts";
import { pieceHeight } from "../../three/piece_set.ts";
import { clearance, WANTED } from "./armies.ts";
import type { Frame } from "./frame.ts";
import { boardOf } from "./lattice.ts";
import { DOT_RADIUS } from "./marks.ts";
import { unit } from "./paint.ts";
import { cellHolding, centreOf, floorOf, HALF_CUBE } from "./space.ts";
import type { Stack } from "./stacks.ts";

/** In cells: between a piece's waist and its foot. */
const PIECE_RADIUS = 0.25;
/** A dot is hit a little outside what is drawn. */
const DOT_HALO = 1.8;
/** In cells: inside a marked cell's corners, and on the tile under a target's dot. */
const RADIUS = { box: 0.4, tile: 0.16 };
/** Corners and tiles are mostly air, so a piece that is hit as well comes first. */
const AIRY = 0.5;

type Scene = Omit<Frame, "progress">;

/** The cell whose square lies under the pointer, on the chosen layer's board or on the floor. */
function groundAt(pointer: Pointer, scene: Scene): number | undefined {
  const floor = { across: 1, at: unit(1, -HALF_CUBE), inward: unit(1, 0.5) } as const;
  const board = boardOf(scene) ?? (scene.picture.pickFloor ? floor : undefined);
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

  const occupied = new Set(stacks.map(({ cell }) => cell));

  const spots: Spot[] = [];
  const standing = (cell: number, height: number, radius: number, role: Spot["role"]) => {
    const cover = lens.cover(floorOf(cell, viewpoint), height, radius);
    const opacity = cover ? visibility.ofCell(cell) * clearance(cover.depth) : 0;
    // Where a board is there to be pressed, the ghosts of other layers must not cover it.
    const inTheWay = ground !== undefined && role === "other" && opacity < 1;
    if (cover && !inTheWay) spots.push({ cell, role, opacity, ...cover });
  };
  const round = (
    cell: number,
    at: Vector3,
    radius: number,
    look: Pick<Spot, "role" | "opacity">,
  ) => {
    const cover = lens.cover(at, 0, radius);
    if (cover) spots.push({ cell, ...look, ...cover });
  };
  for (const { cell, top, pile, scale } of stacks) {
    const role = targets.has(cell) ? "target" : movable.has(cell) ? "movable" : "other";
    standing(cell, pile + scale * pieceHeight(top.type), PIECE_RADIUS, role);
  }
  for (const { cell, side, type } of picture.view.targets) {
    if (occupied.has(cell) || !picture.ownArmies.includes(side)) continue;
    standing(cell, WANTED.scale * pieceHeight(type), WANTED.scale * PIECE_RADIUS, "other");
  }
  for (const cell of cellsOf("move", "capture", "reach")) {
    const role = targets.has(cell) ? "target" : "other";
    round(cell, centreOf(cell, viewpoint), DOT_HALO * DOT_RADIUS, { role, opacity: 1 });
  }
  const airy = { role: "other", opacity: AIRY } as const;
  for (const cell of cellsOf("move")) round(cell, floorOf(cell, viewpoint), RADIUS.tile, airy);
  for (const cell of cellsOf("hint", "focus", "queued")) {
    round(cell, centreOf(cell, viewpoint), RADIUS.box, airy);
  }
  return pick(spots, pointer, ground);
}
