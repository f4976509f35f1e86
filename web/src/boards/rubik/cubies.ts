import {
  BufferAttribute,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Matrix3,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Quaternion,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Face, Layers, Rubik, Vector } from "../../engine/rubik.ts";
import type { Palette } from "../three/palette.ts";
import { type Build, bareSides } from "./bare_sides.ts";
import { plastic } from "./plastic.ts";
import { unit } from "./rubik_space.ts";

/** Larger cubes have cubies too small for round edges to show. */
const LARGEST_ROUNDED = 7;
const EDGE_RADIUS = 0.075;
const BARE = 6;

export interface CubieLook {
  full: boolean;
  /** The share of its cell that a cubie leaves empty. */
  gap: number;
}

/** The side of a cubie that faces +z. */
function sideShape(rounded: boolean): InstancedBufferGeometry {
  const shape = new InstancedBufferGeometry();
  if (!rounded) {
    const { index, attributes } = new PlaneGeometry().translate(0, 0, 0.5);
    return Object.assign(shape, { index, attributes });
  }
  const box = new RoundedBoxGeometry(1, 1, 1, 2, EDGE_RADIUS);
  for (const name of ["position", "normal"]) {
    const { array } = box.getAttribute(name);
    // A box's sides come in the order +x, -x, +y, -y, +z, -z.
    const side = array.slice((array.length * 4) / 6, (array.length * 5) / 6);
    shape.setAttribute(name, new BufferAttribute(side, 3));
  }
  return shape;
}

function facing(normal: Vector): Matrix3 {
  const turn = new Quaternion().setFromUnitVectors(unit(2), new Vector3(...normal));
  return new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromQuaternion(turn));
}

/** A whole cube in one draw call. The first copies are its stickers, in the engine's order. */
export class Cubies {
  readonly mesh: Mesh;
  readonly #rubik: Rubik;
  readonly #faces: Face[];
  readonly #uniforms: ReturnType<typeof plastic>["uniforms"];
  #paints = new InstancedBufferAttribute(new Uint8Array(), 1);
  #stickers: Uint8Array | undefined;
  /** What the geometry was built for. */
  #built = "";

  constructor(rubik: Rubik) {
    this.#faces = rubik.faces();
    const { material, uniforms } = plastic(this.#faces.map(({ normal }) => facing(normal)));
    this.#rubik = rubik;
    this.#uniforms = uniforms;
    this.mesh = new Mesh(undefined, material);
    this.mesh.frustumCulled = false;
  }

  colour(palette: Palette): void {
    const names = [...this.#faces.map(({ colour }) => colour), "bare"];
    this.#uniforms.colours.value = names.map((name) => palette.named(`rubik-${name}`));
    this.#uniforms.body.value = palette.named("rubik-body");
  }

  /** `twist` has some layers turned by an angle, in radians by the right-hand rule. */
  show(size: number, stickers: Uint8Array, look: CubieLook, twist?: Layers & { angle: number }) {
    const open = size <= LARGEST_ROUNDED || look.gap > 0;
    this.#build({ size, full: look.full, open }, open ? undefined : twist);
    if (stickers !== this.#stickers) {
      this.#stickers = stickers;
      this.#paints.set(stickers).needsUpdate = true;
    }
    const { axis, first, last, angle } = twist ?? { axis: 0, first: 0, last: 0, angle: 0 };
    this.#uniforms.size.value = size;
    this.#uniforms.fill.value = 1 - look.gap;
    this.#uniforms.turnAxis.value = unit(axis);
    this.#uniforms.turnLayers.value.set(first, last);
    this.#uniforms.turn.value.setFromMatrix4(new Matrix4().makeRotationAxis(unit(axis), angle));
  }

  #build(build: Build, parted: Layers | undefined): void {
    const wanted = JSON.stringify([build, parted?.axis, parted?.first, parted?.last]);
    if (wanted === this.#built) return;
    this.#built = wanted;
    const stickered = this.#rubik.places(build.size);
    const normals = this.#faces.map(({ normal }) => normal);
    const bare = bareSides(build, normals, parted);
    const places = new Uint8Array(stickered.length + bare.length);
    places.set(stickered);
    places.set(bare, stickered.length);

    const shape = sideShape(build.size <= LARGEST_ROUNDED);
    shape.instanceCount = places.length / 4;
    this.#paints = new InstancedBufferAttribute(new Uint8Array(shape.instanceCount).fill(BARE), 1);
    this.#stickers = undefined;
    shape.setAttribute("place", new InstancedBufferAttribute(places, 4));
    shape.setAttribute("paint", this.#paints);
    this.mesh.geometry.dispose();
    this.mesh.geometry = shape;
  }
}
