import type { Ray } from "three";
import type { Viewpoint } from "../geometry.ts";
import { centreOf } from "./space.ts";

/** How far from a cell's centre, in cells, a ray still hits it. */
const REACH = 0.45;
/** What a cell's depth weighs against the ray's miss, so that of two in line the nearer wins. */
const DEPTH_WEIGHT = 0.015;

/**
 * The cell that a pointer's ray means. The groups come in order of preference, so that a legal
 * target is picked through whatever stands in front of it.
 */
export function pickCell(
  ray: Ray,
  viewpoint: Viewpoint,
  groups: Iterable<number>[],
): number | undefined {
  for (const group of groups) {
    let best: { cell: number; cost: number } | undefined;
    for (const cell of group) {
      const centre = centreOf(cell, viewpoint);
      const miss = ray.distanceToPoint(centre);
      const cost = miss + DEPTH_WEIGHT * ray.origin.distanceTo(centre);
      if (miss < REACH && (!best || cost < best.cost)) best = { cell, cost };
    }
    if (best) return best.cell;
  }
  return undefined;
}
