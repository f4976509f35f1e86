import type { Lens } from "../../three/lens.ts";
import type { Look } from "./look.ts";
import type { Picture } from "./picture.ts";
import type { Visibility } from "./visibility.ts";

/** What the parts of the scene are told for each frame. */
export interface Frame {
  picture: Picture;
  look: Look;
  visibility: Visibility;
  lens: Lens;
  /** How far the picture's arrival has come, from 0 to 1. */
  progress: number;
}
