import { MathUtils } from "three";
import { durationMs } from "../motion.ts";

/** The course of an animation, from the moment that it is made. */
export class Tween {
  readonly #startMs = performance.now();
  readonly #lengthMs: number;

  constructor(wantedMs: number) {
    this.#lengthMs = durationMs(wantedMs);
  }

  /** Eased, from 0 to 1. */
  progress(): number {
    if (this.#lengthMs === 0) return 1;
    return MathUtils.smoothstep(performance.now() - this.#startMs, 0, this.#lengthMs);
  }
}
