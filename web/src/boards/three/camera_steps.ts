/** A step of the camera, as a key or a button asks for it. */
export interface CameraStep {
  /** In degrees, to the right and up. */
  orbit?: readonly [number, number];
  /** In cells, along the screen to the right and up. */
  pan?: readonly [number, number];
  /** In cells, straight up. */
  rise?: number;
  /** The share of the distance that is left after it. */
  near?: number;
}

export const FLY_IN: CameraStep = { near: 0.8 };
export const FLY_OUT: CameraStep = { near: 1.25 };
export const RAISE: CameraStep = { rise: 1 };
export const LOWER: CameraStep = { rise: -1 };

const ORBIT_DEG = 12;

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const KEYS: Record<string, CameraStep> = {
  "+": FLY_IN,
  "=": FLY_IN,
  "-": FLY_OUT,
  r: RAISE,
  f: LOWER,
};

export function stepOfKey({ key, shiftKey }: KeyboardEvent): CameraStep | undefined {
  const arrow = ARROWS[key];
  if (!arrow) return KEYS[key];
  return shiftKey ? { pan: arrow } : { orbit: [arrow[0] * ORBIT_DEG, arrow[1] * ORBIT_DEG] };
}
