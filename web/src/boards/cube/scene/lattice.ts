import { type Color, Vector3 } from "three";
import type { Palette } from "../../three/palette.ts";
import type { Tiles } from "../../three/tiles.ts";
import { AXES, type Axis, coordinate, LAYERS, viewpointOf } from "../geometry.ts";
import type { Frame } from "./frame.ts";
import { others, type Paint, unit } from "./paint.ts";
import { axisIn, cellHolding, centreOf, dimensionOf, HALF_CUBE, middleOfLayer } from "./space.ts";
import type { Stack } from "./stacks.ts";

const SIZE = 2 * HALF_CUBE;
/** Where the planes between and around the layers lie. */
const PLANES = [...LAYERS, SIZE].map((step) => step - HALF_CUBE);
const OPACITY = { edge: 0.5, farWall: 0.15, nearWall: 0.035, plane: 0.24, all: 0.1, cell: 0.3 };

/** The side of the cube, across a dimension, that is away from the camera: 1 or -1. */
export function farSide({ lens }: Pick<Frame, "lens">, dimension: Axis): number {
  return lens.camera.position.getComponent(dimension) > 0 ? -1 : 1;
}

/** The middle of the chosen layer's board: its floor, or its far wall if it stands upright. */
export function boardOf(frame: Pick<Frame, "picture" | "lens">) {
  const { viewpoint, axis, layer } = frame.picture;
  if (layer === undefined) return undefined;
  const across = dimensionOf(viewpoint, axis);
  const middle = middleOfLayer(viewpoint, axis, layer);
  const beyond = frame.lens.camera.position.getComponent(across) > middle.getComponent(across);
  const inward = unit(across, across === 1 || beyond ? 0.5 : -0.5);
  return { across, middle, inward, at: middle.clone().sub(inward) };
}

/** The empty cube: its grid, its ground, the sides' home walls and the chosen layer's board. */
export class Lattice {
  readonly #palette: Palette;
  readonly #paint: Paint;
  readonly #tiles: Tiles;

  constructor(palette: Palette, paint: Paint, tiles: Tiles) {
    this.#palette = palette;
    this.#paint = paint;
    this.#tiles = tiles;
  }

  get #ink(): Color {
    return this.#palette.named("scene-grid");
  }

  show(frame: Frame, stacks: readonly Stack[]): void {
    const { look, picture } = frame;
    const alone = look.oneSlice && picture.layer !== undefined;
    this.#board(frame, alone);
    if (look.grid === "none") return;
    const edge = OPACITY.edge * (alone ? 0.4 : 1);
    this.#paint.block(new Vector3(), new Vector3().setScalar(SIZE), this.#ink, 0, edge);
    if (alone) return;
    this.#ground(frame);
    this.#homes(frame);
    this.#grid(frame, stacks);
  }

  #grid(frame: Frame, stacks: readonly Stack[]): void {
    const { viewpoint, layer } = frame.picture;
    switch (frame.look.grid) {
      case "planes":
        this.#allPlanes(frame);
        break;
      case "shell":
        for (const across of AXES) {
          const far = farSide(frame, across) * HALF_CUBE;
          this.#plane(across, far, OPACITY.farWall);
          this.#plane(across, -far, OPACITY.nearWall);
        }
        break;
      case "ends":
        for (const end of [-HALF_CUBE, HALF_CUBE]) this.#plane(1, end, OPACITY.plane);
        break;
      case "middle":
        for (const across of AXES) this.#plane(across, 0, OPACITY.plane);
        break;
      case "occupied":
        for (const { cell } of stacks) {
          const opacity = OPACITY.cell * frame.visibility.ofPiece(cell);
          this.#paint.block(centreOf(cell, viewpoint), new Vector3(1, 1, 1), this.#ink, 0, opacity);
        }
        break;
      case "slice":
        if (layer !== undefined) this.#sliceCells(frame);
        break;
    }
  }

  #plane(across: Axis, offset: number, opacity: number): void {
    const [a, b] = others(across);
    for (const step of PLANES) {
      for (const [along, aside] of [[a, b] as const, [b, a] as const]) {
        const middle = unit(across, offset).add(unit(aside, step));
        this.#line(middle, unit(along, HALF_CUBE), opacity);
      }
    }
  }

  #line(middle: Vector3, half: Vector3, opacity: number): void {
    this.#paint.wires.line(middle.clone().sub(half), middle.clone().add(half), this.#ink, opacity);
  }

  /** The lines that join the planes across a dimension. */
  #posts(middle: Vector3, across: Axis, length: number, opacity: number): void {
    const [a, b] = others(across);
    for (const u of PLANES) {
      for (const v of PLANES) {
        this.#line(unit(a, u).add(unit(b, v)).add(middle), unit(across, length / 2), opacity);
      }
    }
  }

  #allPlanes({ picture: { viewpoint, axis }, visibility }: Frame): void {
    const across = dimensionOf(viewpoint, axis);
    const way = axisIn(viewpoint, axis).getComponent(across);
    for (const [step, offset] of PLANES.entries()) {
      const clarity = Math.max(visibility.ofLayer(step - 1), visibility.ofLayer(step));
      this.#plane(across, way * offset, 1.5 * OPACITY.all * clarity);
    }
    this.#posts(new Vector3(), across, SIZE, OPACITY.all / 2);
  }

  #sliceCells(frame: Frame): void {
    const board = boardOf(frame);
    if (!board) return;
    const { across, middle, inward } = board;
    this.#plane(across, middle.clone().add(inward).getComponent(across), OPACITY.all);
    this.#posts(middle, across, 1, OPACITY.plane);
  }

  /** The squares of a board, and whether the cell that each belongs to is a dark one. */
  *#squares({ picture }: Frame, at: Vector3, across: Axis, inward: Vector3) {
    const [a, b] = others(across);
    for (const u of LAYERS) {
      for (const v of LAYERS) {
        const square = unit(a, u + 0.5 - HALF_CUBE)
          .add(unit(b, v + 0.5 - HALF_CUBE))
          .add(at);
        const cell = cellHolding(square.clone().add(inward), picture.viewpoint) ?? 0;
        const sum = AXES.reduce<number>((total, axis) => total + coordinate(cell, axis), 0);
        yield { square, dark: sum % 2 === 0 };
      }
    }
  }

  #ground(frame: Frame): void {
    // Solid tiles would hide the whole cube from below.
    const solid = this.#tiles.modelled && frame.lens.camera.position.y > -HALF_CUBE;
    const squares = this.#squares(frame, unit(1, -HALF_CUBE - 0.01), 1, unit(1, 0.5));
    for (const { square, dark } of squares) {
      if (solid) this.#tiles.place(square, dark);
      else if (!dark) this.#paint.panel(square, 1, 1, this.#palette.named("light-square"), 0.12);
    }
  }

  /** A far wall takes a hint of its army's colour, which shows where that army's pawns come from. */
  #homes(frame: Frame): void {
    const { viewpoint, view } = frame.picture;
    for (const side of view.sides.flatMap(({ armies }) => armies)) {
      const { axis, reversed } = viewpointOf(side).forward;
      const at = axisIn(viewpoint, axis).multiplyScalar(reversed ? HALF_CUBE : -HALF_CUBE);
      const across = dimensionOf(viewpoint, axis);
      if (Math.sign(at.getComponent(across)) !== farSide(frame, across)) continue;
      this.#paint.panel(at, across, HALF_CUBE, this.#palette.side(side), 0.14);
    }
  }

  #board(frame: Frame, alone: boolean): void {
    const board = boardOf(frame);
    if (!board) return;
    const { at, across, middle, inward } = board;
    const size = new Vector3().setScalar(SIZE).setComponent(across, 1);
    if (!alone) this.#paint.block(middle, size, this.#palette.named("accent"), 0, 0.85);
    if (frame.look.grid === "none" && !alone) return;
    this.#plane(across, at.getComponent(across), OPACITY.plane);
    for (const { square, dark } of this.#squares(frame, at, across, inward)) {
      const colour = this.#palette.named(dark ? "dark-square" : "light-square");
      this.#paint.panel(square, across, 1, colour, alone ? 0.72 : 0.24);
    }
  }
}
