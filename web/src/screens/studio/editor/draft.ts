import { batch, computed, signal } from "@preact/signals";
import type { Cube, Rubik } from "../../../engine/rubik.ts";
import { keep, kept } from "../kept_text.ts";

/** The faces in the order that takes the least turning in the hand. */
const TOUR = ["F", "R", "B", "L", "U", "D"];

/** An odd cube's centres are filled in, as the guidance has it held. */
function blankCube(rubik: Rubik, size: number): Cube {
  const area = size * size;
  const isCentre = (sticker: number) => size % 2 === 1 && sticker % area === (area - 1) / 2;
  const { stickers } = rubik.solvedCube(size);
  return { size, stickers: stickers.map((paint, at) => (isCentre(at) ? paint : rubik.blank)) };
}

/** A cube that is being painted. It is kept in the browser, and changes nothing until applied. */
export class Draft {
  readonly rubik: Rubik;
  readonly cube;
  /** The sticker that a key paints. Its face is the one shown. */
  readonly cursor = signal(0);
  readonly brush = signal(0);
  readonly earlier = signal<Cube[]>([]);
  readonly faults = computed(() => this.rubik.faults(this.cube.value));
  readonly faulty = computed(() => new Set(this.faults.value.flatMap(({ stickers }) => stickers)));
  /** Of each colour, and last of blank stickers. */
  readonly counts = computed(() => {
    const counts = Array.from({ length: this.rubik.blank + 1 }, () => 0);
    for (const paint of this.cube.value.stickers) counts[paint] = (counts[paint] ?? 0) + 1;
    return counts;
  });
  /** `TOUR` as the numbers of faces. */
  readonly tour: number[];

  constructor(rubik: Rubik, cube: Cube) {
    const letters = rubik.faces().map(({ letter }) => letter);
    this.rubik = rubik;
    this.cube = signal(cube);
    this.tour = TOUR.map((letter) => letters.indexOf(letter));
    this.visit(0);
  }

  /** The draft of this size that was left unapplied, or else a blank one. */
  static resumed(rubik: Rubik, size: number): Draft {
    const draft = new Draft(rubik, blankCube(rubik, size));
    draft.resize(size);
    return draft;
  }

  get area(): number {
    return this.cube.value.size ** 2;
  }

  get face(): number {
    return Math.floor(this.cursor.value / this.area);
  }

  /** How far along the tour the shown face is. */
  get stop(): number {
    return this.tour.indexOf(this.face);
  }

  visit(stop: number): void {
    const face = this.tour[stop];
    if (face !== undefined) this.cursor.value = face * this.area;
  }

  /** Moves the cursor in reading order, and on along the tour at the end of a face. */
  advance(by: -1 | 1): void {
    const { area } = this;
    const cell = (this.cursor.value % area) + by;
    const face = this.tour[this.stop + Math.floor(cell / area)];
    if (face !== undefined) this.cursor.value = face * area + ((cell + area) % area);
  }

  /** With `more`, it continues a stroke, which is undone as one. */
  paint(stickers: number[], paint: number, more = false): void {
    const cube = { ...this.cube.value, stickers: this.cube.value.stickers.slice() };
    for (const sticker of stickers) cube.stickers[sticker] = paint;
    if (more) this.#set(cube);
    else this.take(cube);
  }

  /** Paints the blank stickers of the shown face. */
  fillFace(): void {
    const cells = Array.from({ length: this.area }, (_, cell) => this.face * this.area + cell);
    const blanks = cells.filter((at) => this.cube.value.stickers[at] === this.rubik.blank);
    this.paint(blanks, this.brush.value);
  }

  take(cube: Cube): void {
    this.earlier.value = [...this.earlier.value, this.cube.value];
    this.#set(cube);
  }

  clear(): void {
    this.take(blankCube(this.rubik, this.cube.value.size));
    this.visit(0);
  }

  resize(size: number): void {
    const text = kept(`draft.${size}`, String) ?? "";
    const whole = text.length === 6 * size * size && /^[0-6]+$/.test(text);
    this.earlier.value = [];
    this.#set(
      whole ? { size, stickers: Uint8Array.from(text, Number) } : blankCube(this.rubik, size),
    );
  }

  undo(): void {
    const cube = this.earlier.value.at(-1);
    this.earlier.value = this.earlier.value.slice(0, -1);
    if (cube) this.#set(cube);
  }

  /** Once it is applied, the next draft starts blank. */
  forget(): void {
    keep(`draft.${this.cube.value.size}`, "");
  }

  #set(cube: Cube): void {
    batch(() => {
      const resized = cube.size !== this.cube.value.size;
      this.cube.value = cube;
      if (resized) this.visit(0);
    });
    keep(`draft.${cube.size}`, cube.stickers.join(""));
  }
}
