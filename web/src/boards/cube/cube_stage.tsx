import { batch } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { lazy } from "../../ui/lazy.tsx";
import type { Axis } from "./geometry.ts";
import { withPointer } from "./highlights.ts";
import { Prompt } from "./inspector.tsx";
import { hasQueueNews, QueueLine } from "./queue_line.tsx";
import type { Picture } from "./scene/picture.ts";
import type { Sight } from "./sight.ts";

const CubeView = lazy(async () => (await import("./cube_view.tsx")).CubeView);

interface Props {
  sight: Sight;
  /** Stands over the prompt while the view fills the window. */
  status?: ComponentChildren;
  /** Stands under the prompt while the view fills the window. */
  controls?: ComponentChildren;
  onFull(full: boolean): void;
  /** For a set-up, in which any empty cell is worth a press. */
  editing?: boolean;
  children?: ComponentChildren;
}

/** The 3D view, joined to the selection that the flat boards show. */
export function CubeStage({ sight, status, controls, onFull, editing, children }: Props) {
  const { entry, survey, slicing, viewpoint, highlights, arrival } = sight;
  const aimed = entry.aimed.value;
  const spotlight = sight.spotlight.value;
  const pointed = useMemo(
    () => withPointer(highlights, aimed, spotlight),
    [highlights, aimed, spotlight],
  );
  const ownArmies = useMemo(() => survey.own?.armies ?? [], [survey]);
  const picture: Picture = {
    view: survey.shown.view,
    position: survey.shown.diagram.position,
    arrival,
    viewpoint,
    ownArmies,
    axis: slicing.axis.value,
    layer: slicing.chosen.value,
    movable: entry.movable.value,
    pickFloor: editing,
    hovered: entry.hovered.value,
    ...pointed,
  };
  const hover = (cell: number | undefined) => {
    entry.hovered.value = cell;
  };
  const pick = (cell: number | undefined) =>
    batch(() => {
      if (cell === undefined) return entry.cancel();
      slicing.follow(cell);
      entry.press(cell);
    });
  const slice = (axis: Axis, layer: number | undefined) =>
    batch(() => {
      slicing.cut(axis);
      slicing.choose(layer);
    });
  const whenFull = (
    <>
      {status}
      <Prompt sight={sight} />
      {hasQueueNews(sight.queue) && <QueueLine queue={sight.queue} />}
      {controls}
    </>
  );
  return (
    <div class="stage">
      <CubeView
        picture={picture}
        onHover={hover}
        onPick={pick}
        onSlice={slice}
        onFull={onFull}
        whenFull={whenFull}
      >
        {children}
      </CubeView>
    </div>
  );
}
