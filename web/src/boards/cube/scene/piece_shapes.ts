import {
  BoxGeometry,
  type BufferGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";
import {
  mergeGeometries,
  mergeVertices,
  toCreasedNormals,
} from "three/addons/utils/BufferGeometryUtils.js";

// Outlines are "x,y" points in hundredths of a cell, from the foot up.

const SEGMENTS = 14;
const CREASE_RAD = 0.9;
const FOOT = "0,0 27,0 28,5 24,9 21,13";

function points(outline: string): Vector2[] {
  return outline.split(" ").map((point) => new Vector2(...point.split(",").map(Number)));
}

function turned(outline: string): BufferGeometry {
  return new LatheGeometry(points(outline), SEGMENTS);
}

function ball(radius: number, height: number): BufferGeometry {
  return new SphereGeometry(radius, radius > 10 ? 12 : 6, radius > 10 ? 8 : 4).translate(
    0,
    height,
    0,
  );
}

function ring(count: number, radius: number, part: () => BufferGeometry): BufferGeometry[] {
  return Array.from({ length: count }, (_, index) =>
    part()
      .translate(radius, 0, 0)
      .rotateY((2 * Math.PI * index) / count),
  );
}

function horse(): BufferGeometry {
  const profile =
    "19,12 21,32 18,50 10,64 2,70 0,79 -6,70 -13,65 -28,47 -27,41 -20,39 -11,46 -4,45 -8,35 -17,22 -17,12";
  const bevel = { bevelSize: 3, bevelThickness: 5, bevelSegments: 2 };
  return new ExtrudeGeometry(new Shape(points(profile)), { depth: 10, ...bevel }).translate(
    0,
    0,
    -5,
  );
}

const PARTS: Record<string, () => BufferGeometry[]> = {
  P: () => [turned("0,0 22,0 23,5 18,9 11,17 7,33 14,35 14,38 0,40"), ball(13, 49)],
  N: () => [turned(`${FOOT} 0,14`), horse()],
  B: () => [
    turned(`${FOOT} 12,22 8,42 16,44 16,47 9,49 14,55 15,61 12,69 6,76 0,81`),
    ball(4.5, 82),
  ],
  R: () => [
    turned(`${FOOT} 17,22 15,47 22,52 22,60 0,60`),
    ...ring(5, 17, () => new BoxGeometry(9, 11, 13).translate(0, 65, 0)),
  ],
  Q: () => [
    turned(`${FOOT} 13,23 8,52 17,55 17,58 10,60 13,69 21,81 12,79 7,85 0,87`),
    ...ring(7, 20, () => ball(4.2, 84)),
    ball(5, 90),
  ],
  K: () => [
    turned(`${FOOT} 14,23 9,50 18,53 18,56 11,58 18,74 10,78 0,79`),
    new BoxGeometry(8, 26, 8).translate(0, 90, 0),
    new BoxGeometry(24, 8, 8).translate(0, 92, 0),
  ],
};

export const PIECE_TYPES = Object.keys(PARTS);

/** A piece with its foot at the origin, at most one cell tall. */
export function pieceShape(type: string): BufferGeometry {
  const parts = (PARTS[type]?.() ?? []).map((part) => toCreasedNormals(part, CREASE_RAD));
  return mergeVertices(mergeGeometries(parts).deleteAttribute("uv")).scale(0.01, 0.01, 0.01);
}
