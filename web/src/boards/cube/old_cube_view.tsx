import type { Snapshot } from "../../engine/replay.ts";
import type { MoveEntry } from "../../table/move_entry.ts";
import { CubeView } from "./cube_view.tsx";
import type { Picture } from "./scene/picture.ts";

type Props = Pick<Picture, "viewpoint" | "axis" | "ownArmies"> & {
  snapshot: Snapshot;
  entry: MoveEntry;
};

export function OldCubeView({ entry, snapshot, ...rest }: Props) {
  const picture: Picture = {
    ...rest,
    view: snapshot.view,
    position: snapshot.position,
    layer: undefined,
    movable: entry.movable.value,
    hovered: entry.hovered.value,
    marks: [...entry.targets.value.keys()].map((cell) => ({ cell, kind: "move" })),
    lines: [],
  };
  return (
    <CubeView
      picture={picture}
      onHover={(cell) => {
        entry.hovered.value = cell;
      }}
      onPick={(cell) => (cell === undefined ? entry.cancel() : entry.press(cell))}
      onSlice={() => {}}
    />
  );
}
