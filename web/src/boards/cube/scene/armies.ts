import { Group, MathUtils, Quaternion, Vector3 } from "three";
import type { Palette } from "../../three/palette.ts";
import type { PieceSet } from "../../three/piece_set.ts";
import { coordinate } from "../geometry.ts";
import { Emblems } from "./emblems.ts";
import type { Frame } from "./frame.ts";
import type { Paint } from "./paint.ts";
import { centreOf, floorOf, spin } from "./space.ts";
import type { Stack } from "./stacks.ts";

const UP = new Vector3(0, 1, 0);
/** How high a moving piece hops, in cells. */
const HOP = 0.35;
const EMBLEM = { size: 0.14, height: 0.07, forward: 0.34 };
/** The gap is a share of its thickness. */
const DISC = { width: 0.66, gap: 0.15 };
export const WANTED = { scale: 0.5, opacity: 0.4 };

/** Pieces that the camera flies into give way. */
export function clearance(depth: number): number {
  return MathUtils.smoothstep(depth, 1.5, 4.5);
}

/** The pieces, each on a tile of its cell, and the ghosts of those that targets wait for. */
export class Armies extends Group {
  readonly #palette: Palette;
  readonly #pieces: PieceSet;
  readonly #paint: Paint;
  readonly #emblems: Emblems;

  constructor(palette: Palette, pieces: PieceSet, paint: Paint) {
    super();
    this.#palette = palette;
    this.#pieces = pieces;
    this.#paint = paint;
    this.#emblems = new Emblems(palette);
    this.add(this.#emblems);
  }

  /** `taken` are the pieces that the arriving move captures, which last until it lands. */
  show(frame: Frame, stacks: readonly Stack[], taken: readonly Stack[]): void {
    const { picture, lens, progress } = frame;
    // Ghosts blend properly only from the back to the front.
    const placed = stacks
      .map((stack) => ({ stack, floor: this.#floor(stack.cell, frame) }))
      .map((each) => ({ ...each, depth: lens.depth(each.floor) }))
      .sort((a, b) => b.depth - a.depth);
    for (const { stack, floor, depth } of placed) {
      const opacity = frame.visibility.ofPiece(stack.cell) * clearance(depth);
      this.#paint.shelf(floor, this.#palette.side(stack.top.side), 0.26 * opacity);
      this.#pile(stack, floor, opacity);
      this.#top(stack, floor, opacity, frame);
    }
    for (const { cell, top, scale } of progress < 1 ? taken : []) {
      const left = 1 - MathUtils.smoothstep(progress, 0.6, 1);
      this.#piece(top, floorOf(cell, picture.viewpoint), scale * left, 1, frame);
    }
    this.#wanted(frame, new Set(stacks.map(({ cell }) => cell)));
  }

  /** A cell's floor, or where it has got to in a layer that is still turning. */
  #floor(cell: number, { picture: { viewpoint, arrival }, progress }: Frame): Vector3 {
    const floor = floorOf(cell, viewpoint);
    const turn = arrival?.turn;
    if (!turn || progress === 1 || coordinate(cell, turn.axis) !== turn.layer) return floor;
    const centre = centreOf(cell, viewpoint);
    return floor.sub(centre).add(centre.applyQuaternion(spin(viewpoint, turn, progress - 1)));
  }

  #pile({ under, pile }: Stack, floor: Vector3, opacity: number): void {
    const thickness = pile / under.length;
    for (const [index, { side }] of under.entries()) {
      const at = (share: number) => floor.clone().addScaledVector(UP, (index + share) * thickness);
      const colour = this.#palette.side(side);
      this.#paint.rod(at(DISC.gap), at(1), { colour, width: DISC.width, opacity });
    }
  }

  #top({ cell, top, pile, scale }: Stack, floor: Vector3, opacity: number, frame: Frame): void {
    const { picture, progress } = frame;
    const foot = floor.clone().addScaledVector(UP, pile);
    const arrow = picture.arrival?.arrows.find(({ to }) => to === cell);
    if (!arrow || progress === 1) {
      this.#piece(top, foot, scale, opacity, frame);
    } else if (arrow.from < 0) {
      this.#piece(top, foot, scale * progress, 1, frame);
    } else {
      foot.lerp(floorOf(arrow.from, picture.viewpoint), 1 - progress);
      foot.y += HOP * Math.sin(Math.PI * progress);
      this.#piece(top, foot, scale, 1, frame);
    }
  }

  #piece(piece: Stack["top"], at: Vector3, scale: number, opacity: number, frame: Frame): void {
    const { camera } = frame.lens;
    const toCamera = camera.position.clone().sub(at);
    const colour = this.#palette.side(piece.side);
    this.#pieces.place(piece, { at, colour, scale, opacity, turn: sideOn(toCamera) });
    if (!frame.look.sideMarks) return;
    const front = toCamera.clone().setY(0).setLength(0.15).setY(EMBLEM.height);
    front.addScaledVector(toCamera.normalize(), EMBLEM.forward).multiplyScalar(scale).add(at);
    this.#emblems.place(piece.side, front, EMBLEM.size * scale, camera.quaternion, opacity);
  }

  #wanted({ picture, visibility, lens }: Frame, occupied: ReadonlySet<number>): void {
    for (const goal of picture.view.targets) {
      if (occupied.has(goal.cell) || !picture.ownArmies.includes(goal.side)) continue;
      const at = floorOf(goal.cell, picture.viewpoint);
      this.#pieces.place(goal, {
        at,
        colour: this.#palette.side(goal.side),
        scale: WANTED.scale,
        opacity: WANTED.opacity * visibility.ofCell(goal.cell),
        turn: sideOn(lens.camera.position.clone().sub(at)),
      });
    }
  }
}

/** Turns a piece to show the camera its profile, by which a knight or a king is known. */
function sideOn(toCamera: Vector3): Quaternion {
  return new Quaternion().setFromAxisAngle(UP, Math.atan2(toCamera.x, toCamera.z));
}
