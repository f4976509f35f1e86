import {
  BackSide,
  BoxGeometry,
  type BufferGeometry,
  type Color,
  ConeGeometry,
  CylinderGeometry,
  FrontSide,
  GreaterDepth,
  Group,
  PlaneGeometry,
  Quaternion,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Batch, type Copy } from "../../three/batch.ts";
import { tint } from "../../three/materials.ts";
import type { Palette } from "../../three/palette.ts";
import { ORDER, Solid } from "../../three/solid.ts";
import { AXES, type Axis } from "../geometry.ts";
import { Wires } from "./wires.ts";

const CELLS = 512;
const UP = new Vector3(0, 1, 0);
const SIGNS = [-1, 1];
/** An arrow's head, in widths of its shaft. */
const HEAD = { length: 5.5, width: 3.6 };

export function unit(dimension: Axis, length = 1): Vector3 {
  return new Vector3().setComponent(dimension, length);
}

/** The two dimensions that span a plane across this one. */
export function others(dimension: Axis): [Axis, Axis] {
  return [((dimension + 1) % 3) as Axis, ((dimension + 2) % 3) as Axis];
}

/** The eight corners of a cell, as bars: lines cannot be drawn wider than a pixel. */
function bracketShape(): BufferGeometry {
  const [bar, arm] = [0.03, 0.22];
  const corners = SIGNS.flatMap((x) =>
    SIGNS.flatMap((y) => SIGNS.map((z) => new Vector3(x, y, z).multiplyScalar(0.46))),
  );
  const arms = corners.flatMap((corner) =>
    AXES.map((dimension) => {
      const size = new Vector3(bar, bar, bar).setComponent(dimension, arm);
      const inward = -Math.sign(corner.getComponent(dimension)) * ((arm - bar) / 2);
      const { x, y, z } = unit(dimension, inward).add(corner);
      return new BoxGeometry(size.x, size.y, size.z).translate(x, y, z);
    }),
  );
  return mergeGeometries(arms);
}

/** A solid that can also show through whatever stands in front of it. */
class Beacons extends Solid {
  readonly #hidden: Batch;

  constructor(shape: BufferGeometry, palette: Palette) {
    super(shape, palette, { capacity: CELLS, glowing: true });
    // A little larger, or a copy would count as hidden by itself.
    const larger = shape.clone().scale(1.08, 1.02, 1.08);
    const material = tint({ side: FrontSide, depthFunc: GreaterDepth });
    this.#hidden = new Batch(larger, material, CELLS, ORDER.overlay);
    this.add(this.#hidden);
  }

  /** `through` is its opacity where it is hidden. */
  override place(copy: Copy, through = 0): void {
    super.place(copy);
    this.#hidden.place({ ...copy, opacity: through * (copy.opacity ?? 1) });
  }
}

export interface Stroke {
  colour: Color;
  /** In cells. */
  width: number;
  opacity?: number;
  /** Its opacity where something hides it. */
  through?: number;
}

/** The shapes that the grid and the marks are made of. Each kind costs the same few draw calls. */
export class Paint extends Group {
  readonly wires = new Wires();
  readonly #panels = new Batch(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    tint(),
    2 * CELLS,
    ORDER.board,
  );
  readonly #rings = new Batch(
    new RingGeometry(0.37, 0.47, 28).rotateX(-Math.PI / 2),
    tint(),
    CELLS,
    ORDER.wire,
  );
  /** Only their far faces are drawn, so that a piece inside keeps its colour. */
  readonly #glows = new Batch(new BoxGeometry(), tint({ side: BackSide }), CELLS, ORDER.wire);
  readonly #brackets = new Batch(bracketShape(), tint({ side: FrontSide }), CELLS, ORDER.mark);
  readonly #dots: Beacons;
  readonly #shafts: Beacons;
  readonly #heads: Beacons;

  constructor(palette: Palette) {
    super();
    this.#dots = new Beacons(new SphereGeometry(1, 12, 8), palette);
    this.#shafts = new Beacons(new CylinderGeometry(0.5, 0.5, 1, 14), palette);
    this.#heads = new Beacons(new ConeGeometry(0.5, 1, 12), palette);
    this.add(this.wires, this.#panels, this.#rings, this.#glows, this.#brackets);
    this.add(this.#dots, this.#shafts, this.#heads);
  }

  /** A square that lies across a dimension. */
  panel(at: Vector3, across: Axis, scale: number, colour: Color, opacity: number): void {
    const turn = new Quaternion().setFromUnitVectors(UP, unit(across));
    this.#panels.place({ at, colour, scale, turn, opacity });
  }

  /** The floor of one cell, which shows how high and how deep it lies. */
  shelf(floor: Vector3, colour: Color, opacity: number): void {
    this.panel(floor, 1, 0.9, colour, opacity);
  }

  ring(floor: Vector3, scale: number, colour: Color, opacity = 1): void {
    this.#rings.place({ at: floor, colour, scale, opacity });
  }

  brackets(at: Vector3, colour: Color, scale = 1): void {
    this.#brackets.place({ at, colour, scale });
  }

  glow(at: Vector3, colour: Color, opacity: number): void {
    this.#glows.place({ at, colour, opacity, scale: 0.96 });
  }

  dot(at: Vector3, radius: number, colour: Color, opacity = 1): void {
    this.#dots.place({ at, colour, scale: radius, opacity });
  }

  /** A dot that also shows through whatever stands in front of it. */
  beacon(at: Vector3, radius: number, colour: Color): void {
    this.#dots.place({ at, colour, scale: radius }, 0.75);
  }

  /** A block with its edges drawn, and its faces tinted by `fill`. */
  block(at: Vector3, size: Vector3, colour: Color, fill: number, edge: number, turn?: Quaternion) {
    this.#glows.place({ at, colour, scale: size, turn, opacity: fill });
    const corner = (point: Vector3) => {
      point.multiply(size).multiplyScalar(0.5);
      return (turn ? point.applyQuaternion(turn) : point).add(at);
    };
    for (const along of AXES) {
      const [a, b] = others(along);
      for (const middle of SIGNS.flatMap((u) => SIGNS.map((v) => unit(a, u).add(unit(b, v))))) {
        const end = (sign: number) => corner(unit(along, sign).add(middle));
        this.wires.line(end(-1), end(1), colour, edge);
      }
    }
  }

  rod(from: Vector3, to: Vector3, { colour, width, opacity, through }: Stroke): void {
    const span = to.clone().sub(from);
    const scale = new Vector3(width, span.length(), width);
    const turn = new Quaternion().setFromUnitVectors(UP, span.normalize());
    this.#shafts.place({ at: from.clone().lerp(to, 0.5), colour, scale, turn, opacity }, through);
  }

  arrow(from: Vector3, tip: Vector3, stroke: Stroke): void {
    const { colour, width, opacity, through } = stroke;
    const length = Math.min(HEAD.length * width, 0.7 * from.distanceTo(tip));
    const way = tip.clone().sub(from).normalize();
    const back = (distance: number) => tip.clone().addScaledVector(way, -distance);
    this.rod(from, back(length), stroke);
    const scale = new Vector3(HEAD.width * width, length, HEAD.width * width);
    const turn = new Quaternion().setFromUnitVectors(UP, way);
    this.#heads.place({ at: back(length / 2), colour, scale, turn, opacity }, through);
  }
}
