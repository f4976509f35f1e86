import { Vector2, type Vector3 } from "three";
import type { Layers } from "../../engine/rubik.ts";
import type { Lens } from "../three/lens.ts";
import { HALF, layerAt, unit } from "./rubik_space.ts";

export const QUARTER = Math.PI / 2;

/** The share of a quarter turn beyond which a layer that is let go carries on. */
const TIPPING = 0.25;

/** A point on the cube's surface, and the view in which it was touched. */
export interface Grip {
  point: Vector3;
  lens: Lens;
}

/** A layer that follows the pointer. */
export interface Pull {
  layers: Layers;
  /** Radians about the layer's axis for each pixel that the pointer travels. */
  gearing: Vector2;
}

/** Of the two layers that cross under a grip, the one that moves most nearly along `drag`. */
export function pullOf({ point, lens }: Grip, drag: Vector2, size: number): Pull {
  const extents = point.toArray().map(Math.abs);
  const faceAxis = extents.indexOf(Math.max(...extents));
  const outward = unit(faceAxis).multiplyScalar(Math.sign(point.getComponent(faceAxis)));
  const onScreen = (place: Vector3) => new Vector2().copy(lens.project(place));
  const shift = (by: Vector3) => onScreen(point.clone().add(by)).sub(onScreen(point));
  // Measured square to the view, since a face seen edge on would make the least drag a whole turn.
  const pixelsPerUnit = shift(unit(0).applyQuaternion(lens.camera.quaternion)).length();
  const pull = (axis: number): Pull => {
    const layer = layerAt(point.getComponent(axis), size);
    const gearing = shift(unit(axis).cross(outward)).setLength(1 / (HALF * pixelsPerUnit));
    return { layers: { axis, first: layer, last: layer }, gearing };
  };
  const [one, other] = [pull((faceAxis + 1) % 3), pull((faceAxis + 2) % 3)];
  return Math.abs(one.gearing.dot(drag)) >= Math.abs(other.gearing.dot(drag)) ? one : other;
}

/** The whole quarter turns that a layer makes when it is let go at `angle`. */
export function quartersAt(angle: number): number {
  const quarters = Math.abs(angle) / QUARTER;
  return Math.sign(angle) * (quarters < 1 ? Number(quarters > TIPPING) : Math.round(quarters));
}
