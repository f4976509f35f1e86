import type { ActionView } from "../../../engine/engine.ts";
import type { Snapshot } from "../../../engine/replay.ts";
import type { Axis, Viewpoint } from "../geometry.ts";

/** Everything that the scene draws, as plain data. */
export interface Picture {
  snapshot: Snapshot;
  viewpoint: Viewpoint;
  /** The axis that the flat boards are cut across. */
  axis: Axis;
  ownArmies: number[];
  movable: ReadonlySet<number>;
  held: ReadonlySet<number>;
  targets: ReadonlyMap<number, ActionView[]>;
  hovered: number | undefined;
  aimed: ActionView | undefined;
  suggested: ActionView | undefined;
}
