import { batch, computed, signal } from "@preact/signals";
import { allSizes, type Cube, type Rubik } from "../../../engine/rubik.ts";
import { sameCube } from "../line.ts";
import { keepCube, keepPlace, keptCube, keptPlace } from "./kept_draft.ts";

/** The faces in the order that takes the least turning in the hand. */
const TOUR = ["F", "R", "B", "L", "U", "D"];

/** An odd cube's centres are filled in, as the guidance has it held. */
function blankCube(rubik: Rubik, size: number): Cube {
  const area = size * size;
  const isCentre = (sticker: number) => size % 2 === 1 && sticker % area === (area - 1) / 2;
  const { stickers } = rubik.solvedCube(size);
  return { size, stickers: stickers.map((paint, at) => (isCentre(at) ? paint : rubik.blank)) };
}

function hasDraft(rubik: Rubik, size: number): boolean {
  const cube = keptCube("draft", size);
  return cube !== undefined && !sameCube(cube, blankCube(rubik, size));
}

/** The sticker that a key paints, and whether it has just been painted. */
interface Caret {
  cursor: number;
  painted: boolean;
}

/** A cube that is being painted. It is kept in the browser, and changes nothing until applied. */
export class Draft {
  readonly rubik: Rubik;
  readonly cube;
  readonly #caret = signal<Caret>({ cursor: 0, painted: false });
  /** The sticker that a key paints. Its face is the one shown. */
  readonly cursor = computed(() => this.#caret.value.cursor);
  readonly brush = signal(0);
  readonly earlier = signal<{ cube: Cube; caret: Caret }[]>([]);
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

  private constructor(rubik: Rubik, size: number) {
    const letters = rubik.faces().map(({ letter }) => letter);
    this.rubik = rubik;
    this.cube = signal(blankCube(rubik, size));
    this.tour = TOUR.map((letter) => letters.indexOf(letter));
    this.resize(size);
  }

  /** The draft that was left unapplied, as it was left, or else a blank one of this size. */
  static resumed(rubik: Rubik, size: number): Draft {
    const place = keptPlace();
    const sizes = allSizes(rubik);
    const last = sizes.find((each) => each === place.size);
    const begun = (last ? [last] : [size, ...sizes]).find((each) => hasDraft(rubik, each));
    const draft = new Draft(rubik, begun ?? size);
    const { cursor = -1, painted } = place;
    if (begun !== undefined && cursor in draft.cube.value.stickers) draft.point(cursor, painted);
    return draft;
  }

  /** The draft that was in the editor when the page was left, if it had been begun. */
  static leftOpen(rubik: Rubik): Draft | undefined {
    const { open, size } = keptPlace();
    return open && size && hasDraft(rubik, size) ? Draft.resumed(rubik, size) : undefined;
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
    if (face !== undefined) this.point(face * this.area);
  }

  /** `painted` has Backspace take this sticker, and not the one before it. */
  point(cursor: number, painted = false): void {
    this.#caret.value = { cursor, painted };
    keepPlace({ size: this.cube.value.size, cursor, painted });
  }

  /** Paints the cursor's sticker and moves on, or stays if it is the last. */
  type(paint: number): void {
    const next = this.#neighbour(1);
    this.brush.value = paint;
    this.paint([this.cursor.value], paint);
    this.point(next ?? this.cursor.value, next === undefined);
  }

  backspace(): void {
    const { cursor, painted } = this.#caret.value;
    const sticker = painted ? cursor : this.#neighbour(-1);
    if (sticker !== undefined) this.erase(sticker);
  }

  erase(sticker: number): void {
    this.paint([sticker], this.rubik.blank);
    this.point(sticker);
  }

  /** With `more`, it continues a stroke, which is undone as one. */
  paint(stickers: number[], paint: number, more = false): void {
    const cube = { ...this.cube.value, stickers: this.cube.value.stickers.slice() };
    for (const sticker of stickers) cube.stickers[sticker] = paint;
    if (more) this.#set(cube);
    else this.#take(cube);
  }

  /** Paints the blank stickers of the shown face. */
  fillFace(): void {
    const cells = Array.from({ length: this.area }, (_, cell) => this.face * this.area + cell);
    const blanks = cells.filter((at) => this.cube.value.stickers[at] === this.rubik.blank);
    this.paint(blanks, this.brush.value);
  }

  copy(cube: Cube): void {
    if (cube.size !== this.cube.value.size) this.resize(cube.size);
    this.#replace(cube);
  }

  /** Undo brings the draft back, even on a later visit. */
  clear(): void {
    this.#replace(blankCube(this.rubik, this.cube.value.size));
  }

  resize(size: number): void {
    const former = !hasDraft(this.rubik, size) && keptCube("former", size);
    batch(() => {
      this.#set(keptCube("draft", size) ?? blankCube(this.rubik, size));
      this.visit(0);
      this.earlier.value = former ? [{ cube: former, caret: this.#caret.value }] : [];
    });
  }

  undo(): void {
    const earlier = this.earlier.value.at(-1);
    if (!earlier) return;
    this.earlier.value = this.earlier.value.slice(0, -1);
    this.#set(earlier.cube);
    this.point(earlier.caret.cursor, earlier.caret.painted);
  }

  /** In reading order, and on along the tour at the end of a face. */
  #neighbour(by: -1 | 1): number | undefined {
    const { area } = this;
    const cell = (this.cursor.value % area) + by;
    const face = this.tour[this.stop + Math.floor(cell / area)];
    return face === undefined ? undefined : face * area + ((cell + area) % area);
  }

  #replace(cube: Cube): void {
    const former = this.cube.value;
    if (sameCube(former, cube)) return;
    if (hasDraft(this.rubik, cube.size)) keepCube("former", former);
    this.#take(cube);
    this.visit(0);
  }

  #take(cube: Cube): void {
    const step = { cube: this.cube.value, caret: this.#caret.value };
    this.earlier.value = [...this.earlier.value, step];
    this.#set(cube);
  }

  #set(cube: Cube): void {
    this.cube.value = cube;
    keepCube("draft", cube);
  }
}
