import type { Layers, Vector } from "../../engine/rubik.ts";

export interface Build {
  size: number;
  /** With the cubies inside it, or else hollow. */
  full: boolean;
  /** Whether there are gaps, through which any side of any cubie may show. */
  open: boolean;
}

/**
 * The sides with no sticker that can be seen, as x, y, z and face. A closed cube shows them only
 * while `parted` turn, which spares a big one most of its triangles.
 */
export function bareSides(build: Build, normals: readonly Vector[], parted?: Layers): number[] {
  const { size, full, open } = build;
  if (!open && !parted) return [];
  const { axis = 0, first = 0, last = -1 } = parted ?? {};
  const within = (margin: number, x: number, y: number, z: number) =>
    Math.min(x, y, z) >= margin && Math.max(x, y, z) < size - margin;
  const hollow = (x: number, y: number, z: number) => !full && within(1, x, y, z);
  const turning = (x: number, y: number, z: number) => {
    const layer = axis === 0 ? x : axis === 1 ? y : z;
    return layer >= first && layer <= last;
  };
  const sides: number[] = [];
  // This runs at the start of every turn of a big cube, so it allocates nothing for a cell.
  normals.forEach(([right, up, front], face) => {
    for (let z = 0; z < size; z++) {
      for (let y = 0; y < size; y++) {
        for (let x = 0; x < size; x++) {
          if (hollow(x, y, z) || !within(0, x + right, y + up, z + front)) continue;
          const cut = turning(x, y, z) !== turning(x + right, y + up, z + front);
          if (open || cut || hollow(x + right, y + up, z + front)) sides.push(x, y, z, face);
        }
      }
    }
  });
  return sides;
}
