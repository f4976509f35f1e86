import { Vector2 } from "three";
import type { Sweep } from "../../engine/rubik.ts";
import type { GestureHandlers } from "../gesture.ts";
import { type Grip, type Pull, pullOf, quartersAt } from "./layer_drag.ts";
import type { RubikScene } from "./rubik_scene.ts";

export interface TurnEvents {
  /** A layer has been taken hold of. */
  onGrab(): void;
  onTurn(sweep: Sweep): void;
}

interface Hand {
  grip: Grip;
  start: Vector2;
  pull?: Pull;
  angle: number;
}

/** A drag that starts on the cube turns a layer. Any other is the camera's. */
export function turnGestures(
  scene: RubikScene | undefined,
  events: TurnEvents,
): GestureHandlers<Hand> {
  if (!scene) return { press: () => undefined };
  return {
    press(_, event) {
      const grip = event.button === 0 && !event.shiftKey && scene.gripAt(event);
      if (!grip) return undefined;
      scene.orbit.held = true;
      return { grip, start: new Vector2(event.x, event.y), angle: 0 };
    },
    drag(hand, event) {
      const drag = new Vector2(event.x, event.y).sub(hand.start);
      if (!hand.pull) events.onGrab();
      hand.pull ??= pullOf(hand.grip, drag, scene.size);
      hand.angle = hand.pull.gearing.dot(drag);
      scene.hold({ ...hand.pull.layers, angle: hand.angle });
    },
    drop({ pull, angle }) {
      const quarters = quartersAt(angle);
      scene.release(quarters);
      if (pull && quarters % 4 !== 0) events.onTurn({ ...pull.layers, quarters });
    },
    release() {
      scene.release(0);
      scene.orbit.held = false;
    },
  };
}
