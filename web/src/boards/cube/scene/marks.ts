import {
  BoxGeometry,
  type BufferGeometry,
  type Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Arrow } from "../../../engine/engine.ts";
import { type Axis, cellAt, coordinate, type Viewpoint } from "../geometry.ts";
import { readLayerTurn } from "../layer_turn.ts";
import { Batch } from "./batch.ts";
import type { Palette } from "./palette.ts";
import type { Picture } from "./old_picture.ts";
import { centreOf, HALF_CUBE } from "./space.ts";

const CELLS = 512;
const FEW = 64;
const HEAD_LENGTH = 0.3;
/** How far short of a cell's centre an arrow stops, to leave the piece there clear. */
const ARROW_GAP = 0.3;

/** The twelve edges of a cell, as bars: lines cannot be drawn wider than a pixel. */
function cageShape(): BufferGeometry {
  const bar = 0.028;
  const edges = [-0.5, 0.5].flatMap((a) =>
    [-0.5, 0.5].flatMap((b) => [
      new BoxGeometry(1, bar, bar).translate(0, a, b),
      new BoxGeometry(bar, 1, bar).translate(a, 0, b),
      new BoxGeometry(bar, bar, 1).translate(a, b, 0),
    ]),
  );
  return mergeGeometries(edges);
}

function flat(shape: BufferGeometry, count: number, look: MeshBasicMaterialParameters): Batch {
  const material = new MeshBasicMaterial({ transparent: true, depthWrite: false, ...look });
  return new Batch(shape, material, count);
}

/** All that is drawn about the pieces: latest moves, checks, targets and the selection. */
export class Marks extends Group {
  readonly #palette: Palette;
  readonly #dots = flat(new SphereGeometry(0.11, 10, 6), CELLS, { depthTest: false, fog: false });
  readonly #cages = flat(cageShape(), CELLS, { fog: false });
  readonly #glows = flat(new BoxGeometry(), CELLS, { opacity: 0.3, fog: false });
  readonly #slabs = flat(new BoxGeometry(), FEW, { opacity: 0.08 });
  readonly #goals = flat(new RingGeometry(0.3, 0.4, 20).rotateX(-Math.PI / 2), CELLS, {
    opacity: 0.8,
  });
  readonly #shafts = flat(new CylinderGeometry(0.026, 0.026, 1, 6), FEW, { opacity: 0.85 });
  readonly #heads = flat(new ConeGeometry(0.1, HEAD_LENGTH, 10), FEW, {});
  readonly #batches = [
    this.#slabs,
    this.#goals,
    this.#glows,
    this.#shafts,
    this.#heads,
    this.#cages,
    this.#dots,
  ];

  constructor(palette: Palette) {
    super();
    this.#palette = palette;
    for (const [index, batch] of this.#batches.entries()) batch.renderOrder = index + 1;
    this.add(...this.#batches);
  }

  show(picture: Picture): void {
    for (const batch of this.#batches) batch.empty();
    this.#showPosition(picture);
    this.#showSuggestion(picture);
    this.#showEntry(picture);
  }

  #showPosition({ snapshot: { view, traces }, viewpoint, ownArmies }: Picture): void {
    const [first, last] = [Math.min(...view.core), Math.max(...view.core)];
    if (view.core.length > 0) this.#slab(first, last, viewpoint, this.#palette.named("accent"));
    for (const cell of view.checks) this.#box(centreOf(cell, viewpoint), "danger");
    for (const { cell, side, anchored } of view.targets) {
      if (!anchored && !ownArmies.includes(side)) continue;
      const floor = centreOf(cell, viewpoint);
      floor.y -= 0.48;
      const colour = anchored ? this.#palette.named("accent") : this.#palette.side(side);
      this.#goals.place(floor, colour, anchored ? 1.2 : 1);
    }
    for (const { side, action } of traces) {
      const colour = this.#palette.side(side);
      for (const arrow of action.arrows) this.#arrow(arrow, viewpoint, colour);
    }
    const turned = readLayerTurn(traces[0]?.action);
    if (turned) this.#layer(turned.axis, turned.layer, viewpoint, this.#palette.named("accent"));
  }

  #showSuggestion({ suggested, viewpoint }: Picture): void {
    const colour = this.#palette.named("advice");
    for (const arrow of suggested?.arrows ?? []) {
      this.#arrow(arrow, viewpoint, colour);
      this.#box(centreOf(arrow.to, viewpoint), "advice");
    }
    const turn = readLayerTurn(suggested);
    if (turn) this.#layer(turn.axis, turn.layer, viewpoint, colour);
  }

  #showEntry({ viewpoint, axis, held, targets, hovered, aimed }: Picture): void {
    const pick = this.#palette.named("pick");
    for (const cell of held) if (cell >= 0) this.#box(centreOf(cell, viewpoint), "pick");
    for (const [cell, [action]] of targets) {
      const centre = centreOf(cell, viewpoint);
      if (action?.capture) this.#cages.place(centre, this.#palette.named("danger"), 0.96);
      else this.#dots.place(centre, pick, cell === hovered ? 1.6 : 1);
    }
    for (const arrow of aimed?.arrows ?? []) this.#arrow(arrow, viewpoint, pick);
    if (hovered === undefined) return;
    const white = this.#palette.named("text");
    this.#cages.place(centreOf(hovered, viewpoint), white);
    this.#layer(axis, coordinate(hovered, axis), viewpoint, white);
    this.#plumbLine(centreOf(hovered, viewpoint), white);
  }

  /** Drops a line from a cell to the square below it, which shows how deep in the cube it lies. */
  #plumbLine({ x, y, z }: Vector3, colour: Color): void {
    const drop = y - 0.5 + HALF_CUBE;
    this.#glows.place(new Vector3(x, -HALF_CUBE, z), colour, new Vector3(1, 0.01, 1));
    if (drop === 0) return;
    this.#shafts.place(
      new Vector3(x, drop / 2 - HALF_CUBE, z),
      colour,
      new Vector3(0.4, drop, 0.4),
    );
  }

  #box(centre: Vector3, colourName: string): void {
    this.#cages.place(centre, this.#palette.named(colourName), 0.98);
    this.#glows.place(centre, this.#palette.named(colourName), 0.98);
  }

  #layer(axis: Axis, layer: number, viewpoint: Viewpoint, colour: Color): void {
    const first = cellAt([axis, layer]);
    this.#slab(first, CELLS - 1 - cellAt([axis, 7]) + first, viewpoint, colour);
  }

  /** Tints the block of cells between two opposite corners. */
  #slab(first: number, last: number, viewpoint: Viewpoint, colour: Color): void {
    const [a, b] = [centreOf(first, viewpoint), centreOf(last, viewpoint)];
    const size = a.clone().max(b).sub(a.clone().min(b)).addScalar(1);
    this.#slabs.place(a.lerp(b, 0.5), colour, size);
  }

  #arrow({ from, to }: Arrow, viewpoint: Viewpoint, colour: Color): void {
    const end = centreOf(to, viewpoint);
    if (from < 0) {
      this.#cages.place(end, colour, 0.94);
      return;
    }
    const start = centreOf(from, viewpoint);
    const direction = end.clone().sub(start).normalize();
    const shaft = start.distanceTo(end) - ARROW_GAP - HEAD_LENGTH;
    const at = (distance: number) => start.clone().addScaledVector(direction, distance);
    this.#shafts.place(at(shaft / 2), colour, new Vector3(1, shaft, 1), direction);
    this.#heads.place(at(shaft + HEAD_LENGTH / 2), colour, 1, direction);
  }
}
