import { signal } from "@preact/signals";
import { Sketch } from "./sketch.ts";

/** How one board is looked at and drawn on. The board and its tools share it. */
export class BoardView {
  /** Whether it is turned round from its usual view. */
  readonly turned = signal(false);
  readonly penInHand = signal(false);
  readonly showsAttacks = signal(false);
  readonly sketch: Sketch;

  constructor(sketch = new Sketch()) {
    this.sketch = sketch;
  }

  readonly flip = () => {
    this.turned.value = !this.turned.value;
  };
}
