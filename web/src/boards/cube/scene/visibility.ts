import { coordinate } from "../geometry.ts";
import type { Look } from "./look.ts";
import type { Picture } from "./picture.ts";

/** At the strongest fade, what each layer of distance adds to the inverse of the opacity. */
const FALL_OFF = 2.4;
/** How many times faster the layers fade when the camera is as near as it goes. */
const ZOOM_GAIN = 5;
/** How far the other pieces fade while one is in hand, so that it and its prey stand out. */
const BYSTANDER = 0.45;

/** The opacity of what lies `layers` from the chosen one. `closeness` runs from 0 to 1. */
export function fallOff(layers: number, fade: number, closeness: number): number {
  return 1 / (1 + layers * FALL_OFF * fade * (1 + ZOOM_GAIN * closeness));
}

type Subject = Pick<Picture, "axis" | "layer" | "marks" | "lines" | "turns" | "hovered">;

/** How clearly each cell shows, from 0 to 1. */
export class Visibility {
  /** Whether a piece is in hand or being looked at, so that the rest steps back. */
  readonly busy: boolean;
  readonly #picture: Subject;
  readonly #look: Look;
  readonly #closeness: number;
  readonly #marked: ReadonlySet<number>;

  constructor(picture: Subject, look: Look, closeness: number) {
    this.#picture = picture;
    this.#look = look;
    this.#closeness = closeness;
    // Dangers and last moves are there all the time, so they fade with their layers.
    const urgent = picture.lines.filter(({ kind }) => kind !== "last");
    this.#marked = new Set([
      ...picture.marks.filter(({ kind }) => kind !== "danger").map(({ cell }) => cell),
      ...urgent.flatMap(({ from, to }) => [from, to]),
    ]);
    this.busy = picture.marks.some(({ kind }) => kind === "held" || kind === "reach");
  }

  /** By the distance from the chosen layer alone. */
  ofLayer(layer: number): number {
    const chosen = this.#picture.layer;
    if (chosen === undefined || layer === chosen) return 1;
    if (this.#look.oneSlice) return 0;
    return fallOff(Math.abs(layer - chosen), this.#look.fade, this.#closeness);
  }

  ofSlice(cell: number): number {
    return this.ofLayer(coordinate(cell, this.#picture.axis));
  }

  /** A marked cell shows wherever it is, and so does a layer that is about to turn. */
  ofCell(cell: number): number {
    if (this.#marked.has(cell)) return 1;
    const turn = this.#picture.turns?.find(({ kind }) => kind === "preview");
    if (turn) return coordinate(cell, turn.axis) === turn.layer ? 1 : BYSTANDER / 2;
    return this.ofSlice(cell);
  }

  /** As a piece is drawn. Picking ignores this, so that hovering never changes what is picked. */
  ofPiece(cell: number): number {
    const opacity = this.ofCell(cell);
    if (opacity > 0 && cell === this.#picture.hovered) return 1;
    return this.busy && !this.#marked.has(cell) ? Math.min(opacity, BYSTANDER) : opacity;
  }
}
