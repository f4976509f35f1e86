import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Gesture, type GestureHandlers } from "./gesture.ts";

/** A component's gesture, which always calls the handlers of its latest render. */
export function useGesture<Grip>(handlers: GestureHandlers<Grip>): Gesture<Grip> {
  const latest = useRef(handlers);
  latest.current = handlers;
  const [gesture] = useState(() => new Gesture(() => latest.current, window));
  useLayoutEffect(() => gesture.stop, []);
  return gesture;
}
