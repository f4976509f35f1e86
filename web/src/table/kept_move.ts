import type { Signal } from "@preact/signals";
import { text } from "../settings/setting.ts";
import type { QueuedMove } from "./move_queue.ts";

interface Stored {
  move: QueuedMove;
  /** When it was written, by `Date.now()`. */
  at: number;
}

/** A table's queued move in the browser's storage. It belongs to the tab that wrote it last. */
export class KeptMove {
  readonly #life = new AbortController();
  readonly #text: Signal<string>;
  #known: string;

  /** `onTaken` is called when another tab writes. */
  constructor(table: string, onTaken: () => void) {
    this.#text = text(`cube.queued.${table}`, "", this.#life.signal);
    this.#known = this.#text.peek();
    this.#text.subscribe((stored) => stored === this.#known || onTaken());
  }

  dispose(): void {
    this.#life.abort();
  }

  read(): Stored | undefined {
    try {
      const stored: Stored = JSON.parse(this.#text.peek());
      const { action, played } = stored.move;
      const cells = action.arrows.flatMap(({ from, to }) => [from, to]);
      const whole = Array.isArray(played) && cells.length > 0 && cells.every(Number.isInteger);
      return whole && Number.isFinite(stored.at) ? stored : undefined;
    } catch {
      return undefined;
    }
  }

  write(move: QueuedMove | undefined): void {
    // The mark makes this tab's text differ from any other's.
    this.#known = move ? JSON.stringify({ move, at: Date.now(), mark: Math.random() }) : "";
    this.#text.value = this.#known;
  }
}
