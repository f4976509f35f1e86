import {
  BoxGeometry,
  BufferGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type PerspectiveCamera,
  PlaneGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { LAYERS, layerLabel, stepsAlong, type Viewpoint } from "../geometry.ts";
import { HALF_CUBE, onCanvas } from "./space.ts";

const SIZE = 2 * HALF_CUBE;
const LABEL_OFFSET = HALF_CUBE + 0.35;

function lines(shape: BufferGeometry, opacity: number): LineSegments {
  return new LineSegments(
    shape,
    new LineBasicMaterial({ transparent: true, opacity, depthWrite: false }),
  );
}

/** The empty cube: its edges, the rim of each floor, and a chequered ground. */
export function lattice(): Group {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ] as const;
  const rims = LAYERS.slice(1).flatMap((floor) => {
    const rim = corners.map(
      ([x, z]) => new Vector3(x * HALF_CUBE, floor - HALF_CUBE, z * HALF_CUBE),
    );
    return rim.flatMap((corner, index) => [corner, rim[(index + 1) % rim.length] ?? corner]);
  });
  const squares = LAYERS.flatMap((x) =>
    LAYERS.filter((z) => (x + z) % 2 === 0).map((z) =>
      new PlaneGeometry().rotateX(-Math.PI / 2).translate(x + 0.5, 0, z + 0.5),
    ),
  );
  const ground = new Mesh(
    mergeGeometries(squares).translate(-HALF_CUBE, -HALF_CUBE, -HALF_CUBE),
    new MeshBasicMaterial({ transparent: true, opacity: 0.09, depthWrite: false }),
  );
  return new Group().add(
    ground,
    lines(new BufferGeometry().setFromPoints(rims), 0.1),
    lines(new EdgesGeometry(new BoxGeometry(SIZE, SIZE, SIZE)), 0.45),
  );
}

/** The files, ranks and levels, as text along three edges on the camera's side of the cube. */
export function axisLabels({ right, up, forward }: Viewpoint, camera: PerspectiveCamera) {
  const x = camera.position.x < 0 ? -LABEL_OFFSET : LABEL_OFFSET;
  const z = camera.position.z < 0 ? -LABEL_OFFSET : LABEL_OFFSET;
  const ground = -HALF_CUBE - 0.15;
  return LAYERS.flatMap((step) => {
    const middle = step + 0.5 - HALF_CUBE;
    const places = [
      [right, new Vector3(middle, ground, z)],
      [up, new Vector3(-x, middle, z)],
      [forward, new Vector3(x, ground, -middle)],
    ] as const;
    return places.map(([direction, point]) => ({
      text: layerLabel(direction.axis, stepsAlong(direction, step)),
      ...onCanvas(point, camera),
    }));
  });
}
