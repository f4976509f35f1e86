import { Press } from "../three/press.ts";
import type { ChessPicture } from "./chess_picture.ts";
import type { ChessScene } from "./chess_scene.ts";

export interface BoardEvents {
  /** Gets undefined for a press beside the board. A drag is a press on each of its ends. */
  onPress(cell: number | undefined): void;
  /** A drag with the right button; for a click, both ends are the same. */
  onArrow?(from: number, to: number, keys: MouseEvent): void;
}

type Board = ChessPicture & BoardEvents;

/** Tells apart a click, a dragged piece, a drawn arrow, and a drag that moves the camera. */
export class BoardPointer {
  readonly #scene: ChessScene;
  readonly #press = new Press();
  #grip: { cell: number; wasHeld: boolean } | undefined;
  #arrowFrom: number | undefined;

  constructor(scene: ChessScene) {
    this.#scene = scene;
  }

  down(event: PointerEvent, board: Board): void {
    this.cancel();
    this.#press.down(event);
    const cell = event.isPrimary ? this.#scene.cellAt(event) : undefined;
    if (cell === undefined) return;
    if (event.button === 2 && board.onArrow) {
      this.#arrowFrom = cell;
    } else if (event.button === 0 && board.movable.has(cell) && !this.#scene.isTarget(cell)) {
      const wasHeld = board.marks.some((mark) => mark.cell === cell && mark.kind === "held");
      this.#grip = { cell, wasHeld };
      if (!wasHeld) board.onPress(cell);
    } else {
      return;
    }
    this.#scene.orbit.held = true;
  }

  /** Says whether a press there would play. */
  move(event: PointerEvent, board: Board): boolean {
    const still = this.#press.move(event);
    if (this.#grip && !still) this.#scene.carry(this.#grip.cell, event);
    if (!this.#grip && event.buttons !== 0) return false;
    const cell = this.#grip ? this.#scene.squareAt(event) : this.#scene.cellAt(event);
    this.#scene.aim(cell);
    return cell !== undefined && (board.movable.has(cell) || this.#scene.isTarget(cell));
  }

  up(event: PointerEvent, board: Board): void {
    const [grip, arrowFrom] = [this.#grip, this.#arrowFrom];
    const click = this.#press.up(event);
    const square = this.#scene.squareAt(event);
    this.cancel();
    if (arrowFrom !== undefined) {
      const to = click ? arrowFrom : square;
      if (to !== undefined) board.onArrow?.(arrowFrom, to, event);
    } else if (!grip) {
      if (click && event.button === 0) board.onPress(this.#scene.cellAt(event));
    } else if (click) {
      if (grip.wasHeld) board.onPress(grip.cell);
    } else if (square !== grip.cell) {
      this.#scene.letGo(square);
      board.onPress(square);
    }
  }

  cancel(): void {
    this.#grip = undefined;
    this.#arrowFrom = undefined;
    this.#scene.letGo();
    this.#scene.orbit.held = false;
  }
}
