import type { Cube, Sweep } from "../../engine/rubik.ts";

/** The turn that has just led to a cube, for a view to play out. */
export interface Arrival {
  sweep: Sweep;
  lengthMs: number;
}

export interface RubikPicture {
  cube: Cube;
  arrival?: Arrival;
  full: boolean;
  gap: number;
  letters: boolean;
}
