import {
  type BufferGeometry,
  CircleGeometry,
  Group,
  PlaneGeometry,
  Quaternion,
  RingGeometry,
  Vector3,
} from "three";
import type { Shape } from "../chess/sketch.ts";
import { Batch } from "../three/batch.ts";
import { tint } from "../three/materials.ts";
import type { Palette } from "../three/palette.ts";
import { ORDER } from "../three/solid.ts";
import { centreOf } from "./board_space.ts";
import type { SquareMark } from "./chess_picture.ts";

const CAPACITY = 256;
/** Marks float this far above the squares, or the two would flicker through each other. */
const LIFT = 0.012;
const ARROW = { width: 0.18, head: 0.46, gap: 0.32, opacity: 0.85, faint: 0.35 };

const LOOKS = {
  last: { shape: "square", colour: "scene-last", opacity: 0.55 },
  held: { shape: "square", colour: "pick", opacity: 0.75 },
  premove: { shape: "square", colour: "premove", opacity: 0.55 },
  attacked: { shape: "square", colour: "attacked", opacity: 0.45 },
  attacker: { shape: "square", colour: "pick", opacity: 0.75 },
  culprit: { shape: "square", colour: "scene-threat", opacity: 0.6 },
  check: { shape: "square", colour: "scene-threat", opacity: 0.8 },
  move: { shape: "dot", colour: "ink", opacity: 0.42 },
  capture: { shape: "ring", colour: "scene-threat", opacity: 0.9 },
} as const;

function lying(shape: BufferGeometry, order: number): Batch {
  return new Batch(shape.rotateX(-Math.PI / 2), tint(), CAPACITY, order);
}

/** What is painted on the board: tinted squares, targets and arrows. */
export class BoardMarks extends Group {
  readonly #palette: Palette;
  readonly #shapes = {
    square: lying(new PlaneGeometry(), ORDER.board),
    dot: lying(new CircleGeometry(0.16, 24), ORDER.wire),
    ring: lying(new RingGeometry(0.41, 0.5, 36), ORDER.wire),
    // Both run from 0 to 1 along x.
    shaft: lying(new PlaneGeometry().translate(0.5, 0, 0), ORDER.mark),
    head: lying(new CircleGeometry(2 / 3, 3).translate(1 / 3, 0, 0), ORDER.mark),
  };

  constructor(palette: Palette) {
    super();
    this.#palette = palette;
    this.add(...Object.values(this.#shapes));
  }

  /** `aimed` is the target under the pointer. */
  show(marks: readonly SquareMark[], arrows: readonly Shape[], aimed?: number): void {
    for (const { cell, kind } of marks) this.#mark(cell, kind);
    if (aimed !== undefined) this.#mark(aimed, "held");
    for (const arrow of arrows) this.#arrow(arrow);
  }

  #mark(cell: number, kind: SquareMark["kind"]): void {
    const { shape, colour, opacity } = LOOKS[kind];
    const at = centreOf(cell, LIFT);
    this.#shapes[shape].place({ at, colour: this.#palette.named(colour), opacity });
  }

  #arrow({ from, to, ink }: Shape): void {
    const advised = ink === "advice" || ink === "second-best";
    const colour = this.#palette.named(advised ? "advice" : `pen-${ink}`);
    const look = { colour, opacity: ink === "second-best" ? ARROW.faint : ARROW.opacity };
    const start = centreOf(from, LIFT);
    if (from === to) {
      this.#shapes.ring.place({ at: start, ...look });
      return;
    }
    const span = centreOf(to, LIFT).sub(start);
    const shaft = span.length() - ARROW.gap - ARROW.head;
    const along = (distance: number) => span.clone().setLength(distance).add(start);
    const turn = new Quaternion().setFromAxisAngle(
      new Vector3(0, 1, 0),
      Math.atan2(-span.z, span.x),
    );
    const scale = new Vector3(shaft, 1, ARROW.width);
    this.#shapes.shaft.place({ at: along(ARROW.gap), scale, turn, ...look });
    this.#shapes.head.place({ at: along(ARROW.gap + shaft), scale: ARROW.head, turn, ...look });
  }
}
