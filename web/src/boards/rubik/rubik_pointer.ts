import { Vector2 } from "three";
import type { Sweep } from "../../engine/rubik.ts";
import { Press } from "../three/press.ts";
import { type Grip, type Pull, pullOf, quartersAt } from "./layer_drag.ts";
import type { RubikScene } from "./rubik_scene.ts";

export interface TurnEvents {
  /** A layer has been taken hold of. */
  onGrab(): void;
  onTurn(sweep: Sweep): void;
}

/** A drag that starts on the cube turns a layer. Any other is the camera's. */
export class RubikPointer {
  readonly #scene: RubikScene;
  readonly #press = new Press();
  #hand: { grip: Grip; start: Vector2; pull?: Pull; angle: number } | undefined;

  constructor(scene: RubikScene) {
    this.#scene = scene;
  }

  down(event: PointerEvent): void {
    this.cancel();
    this.#press.down(event);
    const plain = event.isPrimary && event.button === 0 && !event.shiftKey;
    const grip = plain && this.#scene.gripAt(event);
    if (!grip) return;
    this.#hand = { grip, start: new Vector2(event.x, event.y), angle: 0 };
    this.#scene.orbit.held = true;
  }

  /** Says whether the pointer is on the cube. */
  move(event: PointerEvent, events: TurnEvents): boolean {
    const hand = this.#hand;
    if (!hand) return event.buttons === 0 && this.#scene.gripAt(event) !== undefined;
    if (this.#press.move(event)) return true;
    const drag = new Vector2(event.x, event.y).sub(hand.start);
    if (!hand.pull) events.onGrab();
    hand.pull ??= pullOf(hand.grip, drag, this.#scene.size);
    hand.angle = hand.pull.gearing.dot(drag);
    this.#scene.hold({ ...hand.pull.layers, angle: hand.angle });
    return true;
  }

  up(events: TurnEvents): void {
    const { pull, angle = 0 } = this.#hand ?? {};
    const quarters = quartersAt(angle);
    this.#scene.release(quarters);
    this.cancel();
    if (pull && quarters % 4 !== 0) events.onTurn({ ...pull.layers, quarters });
  }

  cancel(): void {
    this.#hand = undefined;
    this.#scene.release(0);
    this.#scene.orbit.held = false;
  }
}
