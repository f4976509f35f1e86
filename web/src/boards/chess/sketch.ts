import { signal } from "@preact/signals";
import type { Arrow } from "../../engine/engine.ts";

export type Pen = "green" | "red" | "blue" | "orange";

/** An arrow over the board, or a circle where both its ends are one square. */
export interface Shape extends Arrow {
  ink: Pen | "advice" | "second-best";
}

/** What a person has drawn on each position. */
export class Sketch {
  readonly #sheets = signal<ReadonlyMap<string, readonly Shape[]>>(new Map());
  /** The shape under the pen. */
  readonly stroke = signal<Shape>();

  on(position: string): readonly Shape[] {
    return this.#sheets.value.get(position) ?? [];
  }

  /** Drawing a shape again rubs it out, unless it is in another colour. */
  toggle(position: string, shape: Shape): void {
    const shapes = this.on(position);
    const old = shapes.find(({ from, to }) => from === shape.from && to === shape.to);
    const others = shapes.filter((other) => other !== old);
    this.set(position, old?.ink === shape.ink ? others : [...others, shape]);
  }

  clear(position: string): void {
    if (this.on(position).length > 0) this.set(position, []);
  }

  protected set(position: string, shapes: readonly Shape[]): void {
    this.#sheets.value = new Map(this.#sheets.value).set(position, shapes);
  }
}
