// What counts as a press, a tap and a drag, on every board, for a mouse, a finger and a pen.

/** How far a pressed pointer may wander and still tap. A finger or a pen rolls as it lifts. */
const SLOP_PX = { mouse: 5, other: 10 };
/** How far apart the two halves of a double tap may land, in slops. */
const REPEAT_SLOPS = 3;
/** Longer than the slowest double tap. */
export const REPEAT_MS = 600;

/** What a board does with gestures. `Grip` is whatever a press has hold of. */
export interface GestureHandlers<Grip> {
  /** The cell that a press there would mean now. */
  cellAt?(event: PointerEvent): number | undefined;
  /** The cell that a drop there would mean now, if that is not the same. */
  groundAt?(event: PointerEvent): number | undefined;
  /** Whether a tap on the cell would make a move. */
  plays?(cell: number): boolean;
  /** A pointer has gone down. Returns undefined to have nothing to do with it. */
  press(cell: number | undefined, event: PointerEvent): Grip | undefined;
  /** It has come up without travel. It means what it went down on, whatever lies there now. */
  tap?(grip: Grip): void;
  /** It has travelled. Called again for each step. */
  drag?(grip: Grip, event: PointerEvent): void;
  drop?(grip: Grip, cell: number | undefined, event: PointerEvent): void;
  /** A second finger or button, or the browser, has called it off. */
  cancel?(grip: Grip): void;
  /** The pointer has no hold any more, for whatever reason. Follows `drop`, and precedes `tap`. */
  release?(grip: Grip): void;
}

/** Where a pointer was, and the cell that lay there then. */
interface Sighting {
  event: PointerEvent;
  cell: number | undefined;
}

function slopOf(press: PointerEvent): number {
  return press.pointerType === "mouse" ? SLOP_PX.mouse : SLOP_PX.other;
}

function distance(a: PointerEvent, b: PointerEvent): number {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/** How far from a press the second half of a double tap may land, in pixels. */
export function repeatReach(press: PointerEvent): number {
  return REPEAT_SLOPS * slopOf(press);
}

/** Whether a pointer has gone too far from its press to tap. */
export function hasTravelled(press: PointerEvent, now: PointerEvent): boolean {
  return distance(press, now) > slopOf(press);
}

export function isByKey(click: MouseEvent): boolean {
  return click.detail === 0;
}

/**
 * Whether a click that no gesture has taken was aimed at its target, as a key's or a screen
 * reader's is. A finger's goes to whatever has come to lie under it.
 */
export function isAimed(click: MouseEvent): boolean {
  return isByKey(click) || (click as PointerEvent).pointerType !== "touch";
}

/** Follows one pointer at a time over a board, from its press to the click that ends it. */
export class Gesture<Grip> {
  readonly #handlers: () => GestureHandlers<Grip>;
  readonly #window: EventTarget;
  #listening: AbortController | undefined;
  #held: { grip: Grip; start: PointerEvent; seen: Sighting; dragging: boolean } | undefined;
  #lastPress: Sighting | undefined;
  #releasedAt = -Infinity;
  /** A tap waits for its click, which a touch that only stops a scroll never makes. */
  #tapped: Grip | undefined;

  /** It listens on the window, since the element that was pressed may not last. */
  constructor(handlers: () => GestureHandlers<Grip>, window: EventTarget) {
    this.#handlers = handlers;
    this.#window = window;
  }

  /** The board's `pointerdown` listener. Says whether it has taken the press. */
  readonly down = (event: PointerEvent): boolean => {
    if (!event.isPrimary) return false;
    const handlers = this.#handlers();
    const cell = handlers.cellAt?.(event);
    if (cell !== undefined && this.#isStrayRepeat(event) && handlers.plays?.(cell)) {
      this.#listen();
      return true;
    }
    const seen = this.#sight(event);
    const grip = handlers.press(cell, event);
    if (grip === undefined) return false;
    this.#listen();
    this.#lastPress = { event, cell };
    this.#held = { grip, start: event, seen, dragging: false };
    return true;
  };

  readonly cancel = (): void => {
    if (this.#held) this.#handlers().cancel?.(this.#held.grip);
    this.#release();
  };

  /** Forgets the pointer, and leaves its click alone. */
  readonly stop = (): void => {
    this.cancel();
    this.#tapped = undefined;
    this.#listening?.abort();
  };

  #listen(): void {
    this.#listening?.abort();
    this.#listening = new AbortController();
    const options = { capture: true, signal: this.#listening.signal };
    const on = (type: string, listener: (event: PointerEvent) => void) =>
      this.#window.addEventListener(type, listener as EventListener, options);
    const own = (listener: (event: PointerEvent) => void) => (event: PointerEvent) => {
      if (event.pointerId === this.#held?.start.pointerId) listener(event);
    };
    on("pointerdown", this.stop);
    on("pointermove", own(this.#move));
    on("pointerup", own(this.#up));
    on("pointercancel", own(this.cancel));
    on("click", this.#click);
    on("contextmenu", (event) => (this.#held || event.button === 2) && event.preventDefault());
  }

  readonly #move = (event: PointerEvent): void => {
    const held = this.#held;
    if (!held) return;
    // A mouse reports a second button, and a release that the page has missed, as a move.
    if (event.pointerType === "mouse" && event.buttons !== held.start.buttons) this.cancel();
    else if (held.dragging || hasTravelled(held.start, event)) {
      if (!held.dragging && this.#hasShifted(held.seen)) this.#release();
      else {
        held.dragging = true;
        held.seen = this.#sight(event);
        this.#handlers().drag?.(held.grip, event);
      }
    }
  };

  readonly #up = (event: PointerEvent): void => {
    const held = this.#held;
    if (!held) return;
    const { grip, start, seen, dragging } = held;
    if (dragging && !this.#hasShifted(seen)) this.#handlers().drop?.(grip, seen.cell, event);
    this.#release();
    this.#releasedAt = event.timeStamp;
    if (dragging) return;
    if (start.button === 0) this.#tapped = grip;
    else this.#handlers().tap?.(grip);
  };

  /** The click is the gesture's, and must not reach what has opened under the pointer. */
  readonly #click = (event: MouseEvent): void => {
    if (isByKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const grip = this.#tapped;
    this.stop();
    if (grip !== undefined) this.#handlers().tap?.(grip);
  };

  #release(): void {
    const held = this.#held;
    this.#held = undefined;
    if (held) this.#handlers().release?.(held.grip);
  }

  #sight(event: PointerEvent): Sighting {
    const { cellAt, groundAt = cellAt } = this.#handlers();
    return { event, cell: groundAt?.(event) };
  }

  /** Whether the board has moved under the place where the pointer was. */
  #hasShifted({ event, cell }: Sighting): boolean {
    return this.#sight(event).cell !== cell;
  }

  /** The second half of a double tap, on a place to which the first has given another meaning. */
  #isStrayRepeat(event: PointerEvent): boolean {
    const last = this.#lastPress;
    return (
      !!last &&
      event.timeStamp - this.#releasedAt < REPEAT_MS &&
      distance(last.event, event) <= repeatReach(last.event) &&
      this.#handlers().cellAt?.(last.event) !== last.cell
    );
  }
}
