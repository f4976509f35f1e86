import type { Vector3 } from "three";
import type { Lens } from "./lens.ts";
import type { Point } from "./picking.ts";

export interface Caption {
  at: Vector3;
  text: string;
  class?: string;
  /** It stands beside `at`, on the side away from this point. */
  clearOf?: Vector3;
  /** The cell that a press on it means. */
  cell?: number;
}

/** A chip's size, near enough to keep chips apart without asking for a layout in every frame. */
const CHIP = { heightPx: 17, paddingPx: 18, letterPx: 6 };
/** The rows that a chip may move to, when its own place is taken. */
const DODGES = [0, -1, 1, -2];

function placeOf({ at, clearOf }: Caption, width: number, lens: Lens): Point {
  const { x, y } = lens.project(at);
  if (!clearOf) return { x, y };
  const other = lens.project(clearOf);
  const angle = Math.atan2(y - other.y, x - other.x);
  return { x: x + 0.8 * width * Math.cos(angle), y: y + 0.8 * CHIP.heightPx * Math.sin(angle) };
}

/** Text over a scene. It is HTML, which is sharp at any size and costs no draw call. */
export class Captions {
  readonly #element = document.createElement("div");
  readonly #apart: boolean;
  /** Of the captions shown, in their order. */
  #cells: (number | undefined)[] = [];

  /** With `apart`, a caption makes way for earlier ones, and is left out if it cannot. */
  constructor(parent: HTMLElement, className: string, apart = false) {
    this.#element.className = className;
    this.#apart = apart;
    parent.append(this.#element);
  }

  show(captions: readonly Caption[], lens: Lens): void {
    const placed: { x: number; y: number; width: number; cell?: number }[] = [];
    for (const caption of captions) {
      if (lens.depth(caption.at) < lens.camera.near) continue;
      const width = CHIP.paddingPx + CHIP.letterPx * caption.text.length;
      const { x, y: wanted } = placeOf(caption, width, lens);
      const free = (y: number) =>
        placed.every(
          (other) =>
            Math.abs(other.y - y) >= CHIP.heightPx - 1 ||
            Math.abs(other.x - x) >= (other.width + width) / 2,
        );
      const y = this.#apart ? DODGES.map((row) => wanted + row * CHIP.heightPx).find(free) : wanted;
      if (y === undefined) continue;
      this.#write(placed.length, caption, x, y);
      placed.push({ x, y, width, cell: caption.cell });
    }
    this.#cells = placed.map(({ cell }) => cell);
    while (this.#element.children.length > placed.length) this.#element.lastChild?.remove();
  }

  /** The cell of the caption that is drawn under a pointer. */
  cellAt({ clientX: x, clientY: y }: PointerEvent): number | undefined {
    return this.#cells.findLast((cell, index) => {
      const box = this.#element.children[index]?.getBoundingClientRect();
      const within = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
      return within && cell !== undefined;
    });
  }

  dispose(): void {
    this.#element.remove();
  }

  #write(index: number, caption: Caption, x: number, y: number): void {
    const old = this.#element.children[index];
    const span =
      old instanceof HTMLElement ? old : this.#element.appendChild(document.createElement("span"));
    if (span.textContent !== caption.text) span.textContent = caption.text;
    span.className = caption.class ?? "";
    span.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  }
}
