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
 * while `parted` turn, which spares a big one five sixths of its triangles.
 */
export function bareSides(build: Build, normals: readonly Vector[], parted?: Layers): number[] {
  const { size, full, open } = build;
  if (!open && !parted) return [];
  const within = (margin: number, x: number, y: number, z: number) =>
    Math.min(x, y, z) >= margin && Math.max(x, y, z) < size - margin;
  const hollow = (x: number, y: number, z: number) => !full && within(1, x, y, z);
  const turning = (x: number, y: number, z: number) => {
    const layer = parted?.axis === 0 ? x : parted?.axis === 1 ? y : z;
    return parted !== undefined && layer >= parted.first && layer <= parted.last;
  };
  const sides: number[] = [];
  for (let cell = 0; cell < size ** 3; cell++) {
    const [x, y, z] = [cell % size, Math.floor(cell / size) % size, Math.floor(cell / size ** 2)];
    if (hollow(x, y, z)) continue;
    normals.forEach((normal, face) => {
      const next = [x + normal[0], y + normal[1], z + normal[2]] as const;
      if (!within(0, ...next)) return;
      if (open || hollow(...next) || turning(x, y, z) !== turning(...next)) {
        sides.push(x, y, z, face);
      }
    });
  }
  return sides;
}
