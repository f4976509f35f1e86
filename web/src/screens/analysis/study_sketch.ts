import type { ReadonlySignal } from "@preact/signals";
import { type Shape, Sketch } from "../../boards/chess/sketch.ts";
import { shapesIn } from "./comment_shapes.ts";
import type { Workbench } from "./workbench.ts";

/** Draws into the comment of the shown move, so that arrows are saved, exported and undone. */
export class StudySketch extends Sketch {
  readonly #bench: ReadonlySignal<Workbench>;

  constructor(bench: ReadonlySignal<Workbench>) {
    super();
    this.#bench = bench;
  }

  override on(): readonly Shape[] {
    return shapesIn(this.#bench.value.node.value.comment);
  }

  /** A press on the board, which is how a move begins, leaves an annotation alone. */
  override clear(): void {}

  protected override set(_position: string, shapes: readonly Shape[]): void {
    this.#bench.peek().draw(shapes);
  }
}
