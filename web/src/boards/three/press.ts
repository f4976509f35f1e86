/** How far a pressed pointer may wander and still make a click. A finger rolls as it lifts. */
const SLOP_PX = { mouse: 5, touch: 10 };

/** Tells a click from the start of a drag or a pinch. */
export class Press {
  #start: PointerEvent | undefined;

  down(event: PointerEvent): void {
    this.#start = event.isPrimary ? event : undefined;
  }

  /** Says whether the press may still be a click. */
  move({ x, y, pointerType }: PointerEvent): boolean {
    const slop = pointerType === "touch" ? SLOP_PX.touch : SLOP_PX.mouse;
    const start = this.#start;
    if (start && Math.hypot(x - start.x, y - start.y) > slop) this.#start = undefined;
    return this.#start !== undefined;
  }

  /** Says whether it was a click. */
  up(event: PointerEvent): boolean {
    const click = this.move(event);
    this.#start = undefined;
    return click;
  }
}
