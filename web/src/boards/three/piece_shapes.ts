import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  ConeGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  MathUtils,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import {
  mergeGeometries,
  mergeVertices,
  toCreasedNormals,
} from "three/addons/utils/BufferGeometryUtils.js";

// Lengths are in hundredths of a cell. An outline runs from the foot up: "x,y" is a corner, and
// "a,b:x,y" a curve to x,y that leans towards a,b.

/** 1 for the crowded cube, and 2 for a board whose pieces are seen large. */
export type Detail = 1 | 2;

/** How tall each piece stands, in cells. An operator's models are scaled to the same. */
export const PIECE_HEIGHTS = { P: 0.6, N: 0.8, B: 0.86, R: 0.7, Q: 0.92, K: 1.05 } as const;
export type PieceType = keyof typeof PIECE_HEIGHTS;

const CREASE_RAD = 0.85;
const SEGMENTS = 14;
const FOOT = "0,0 28,0 29,5 29,10:23,12 22,15";
const HORSE =
  "19,13 27,44:15,61 8,72:-3,72 -9,72:-13,66 -30,48 -33,43:-28,40 -23,42 -25,38 " +
  "-21,35:-17,40 -10,42:-5,47 -4,40:-12,31 -21,22:-18,13";
const MANE = "16,14 24,15 27,27 24,29 28,40 24,41 25,53 21,53 20,64 16,63 12,73 8,70 1,75 0,60";
/** The shade of a knight's mane and eyes, as a share of its colour. */
const SHADED = 0.35;

function trace(outline: string): Shape {
  const shape = new Shape();
  for (const [index, step] of outline.split(" ").entries()) {
    const [a = 0, b = 0, x, y] = step.split(/[,:]/).map(Number);
    if (index === 0) shape.moveTo(a, b);
    else if (x === undefined || y === undefined) shape.lineTo(a, b);
    else shape.quadraticCurveTo(a, b, x, y);
  }
  return shape;
}

function turned(outline: string, detail: Detail): BufferGeometry {
  return new LatheGeometry(trace(outline).getPoints(3 * detail), SEGMENTS * detail);
}

function ball(radius: number, height: number, detail: Detail): BufferGeometry {
  const around = (radius > 10 ? SEGMENTS : 6) * detail;
  return new SphereGeometry(radius, around, Math.round(around * 0.6)).translate(0, height, 0);
}

function ring(count: number, part: () => BufferGeometry): BufferGeometry[] {
  return Array.from({ length: count }, (_, index) => part().rotateY((2 * Math.PI * index) / count));
}

function warped(shape: BufferGeometry, move: (point: Vector3) => void): BufferGeometry {
  const positions = shape.getAttribute("position");
  const point = new Vector3();
  for (let index = 0; index < positions.count; index++) {
    move(point.fromBufferAttribute(positions, index));
    positions.setXYZ(index, point.x, point.y, point.z);
  }
  return shape;
}

function shaded(shape: BufferGeometry, shade: number): BufferGeometry {
  const shades = new Float32Array(3 * shape.getAttribute("position").count).fill(shade);
  return shape.setAttribute("color", new BufferAttribute(shades, 3));
}

/** An outline made thick, with edges rounded by `bevel`. */
function slab(outline: string, depth: number, bevel: number, detail: Detail): BufferGeometry {
  const edges = { bevelSize: bevel / 2, bevelThickness: bevel, bevelSegments: 2 * detail };
  const options = { depth, curveSegments: 3 * detail, bevelOffset: -bevel / 4, ...edges };
  return new ExtrudeGeometry(trace(outline), options).translate(0, 0, -depth / 2);
}

/** It looks along -x, and narrows from the chest to the poll and to the muzzle. */
function horse(detail: Detail): BufferGeometry[] {
  const head = warped(slab(HORSE, 10, 7, detail), (point) => {
    point.z *= MathUtils.mapLinear(point.y, 13, 72, 1.15, 0.8) + point.x / 160;
  });
  const pair = (part: (side: number) => BufferGeometry) => [part(-1), part(1)];
  return [
    head,
    shaded(slab(MANE, 3, 1.5, 1), 0.7),
    ...pair((side) => new ConeGeometry(4.5, 15, 6).rotateZ(0.2).translate(-4, 75, 4.5 * side)),
    ...pair((side) => shaded(ball(2.4, 60, detail).translate(-10, 0, 8.6 * side), SHADED)),
  ];
}

/** Two halves of a ball, parted on one side for the slit and then drawn up into a point. */
function mitre(detail: Detail): BufferGeometry[] {
  const radius = 15;
  const steps = 4 * detail;
  const arc = Array.from({ length: steps + 1 }, (_, step) =>
    new Vector2(radius, 0).rotateAround(new Vector2(), (step * Math.PI) / 2 / steps),
  );
  const half = () => new LatheGeometry([new Vector2(), ...arc], SEGMENTS * detail);
  return [half().rotateZ(0.95), half().rotateZ(Math.PI + 0.55)].map((part) =>
    warped(part, (point) => {
      const rise = Math.max(0, point.y / radius);
      const pinch = 1 - 0.3 * rise * rise;
      point.set(point.x * pinch, 59 + point.y + 7 * rise, point.z * pinch);
    }),
  );
}

/** A cup whose rim is drawn up into points. */
function coronet(detail: Detail): BufferGeometry {
  const points = 8;
  const outline = trace("10,57 11,67:18,76 15,76 10,70").getPoints(3 * detail);
  return warped(new LatheGeometry(outline, 2 * points * detail), (point) => {
    if (point.y < 75) return;
    const peak = Math.acos(Math.cos(points * Math.atan2(point.x, point.z))) / Math.PI;
    point.multiply(new Vector3(1 + 0.22 * peak, 1 + 0.14 * peak, 1 + 0.22 * peak));
  });
}

function battlement(detail: Detail): BufferGeometry {
  const half = 0.4;
  const plan = new Shape().absarc(0, 0, 22, -half, half).absarc(0, 0, 14, half, -half, true);
  return new ExtrudeGeometry(plan, { depth: 11, bevelEnabled: false, curveSegments: detail })
    .rotateX(-Math.PI / 2)
    .translate(0, 59, 0);
}

const PARTS: Record<PieceType, (detail: Detail) => BufferGeometry[]> = {
  P: (detail) => [
    turned("0,0 23,0 24,4 24,9:18,11 8,16:7,32 14,34 14,37 0,39", detail),
    ball(12.5, 47.5, detail),
  ],
  N: (detail) => [turned(`${FOOT} 0,16`, detail), ...horse(detail)],
  B: (detail) => [
    turned(`${FOOT} 9,21:8,39 17,41 17,44 8,46 0,47`, detail),
    ...mitre(detail),
    ball(4, 82.5, detail),
  ],
  R: (detail) => [
    turned(`${FOOT} 15,22:15,46 22,51 22,60 14,60 14,57 0,57`, detail),
    ...ring(5, () => battlement(detail)),
  ],
  Q: (detail) => [
    turned(`${FOOT} 9,23:8,50 18,53 18,56 10,58 0,58`, detail),
    coronet(detail),
    turned("13,70 13,83:0,84", detail),
    ball(4.5, 87.5, detail),
  ],
  K: (detail) => [
    turned(`${FOOT} 10,23:9,49 19,52 19,55 11,57 18,73 17,78:0,80`, detail),
    new BoxGeometry(8, 27, 7).translate(0, 91.5, 0),
    new BoxGeometry(25, 8, 7).translate(0, 93, 0),
  ],
};

/** A piece with its foot at the origin. Its most telling outline is seen along z. */
export function pieceShape(type: PieceType, detail: Detail): BufferGeometry {
  const parts = PARTS[type](detail).map((part) =>
    toCreasedNormals(part.hasAttribute("color") ? part : shaded(part, 1), CREASE_RAD),
  );
  return mergeVertices(mergeGeometries(parts).deleteAttribute("uv")).scale(0.01, 0.01, 0.01);
}
