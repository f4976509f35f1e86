import "./cube_view.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { StageCanvas } from "../three/stage_canvas.tsx";
import { useStage } from "../three/use_stage.ts";
import { useGesture } from "../use_gesture.ts";
import { type Axis, coordinate } from "./geometry.ts";
import { CubeScene } from "./scene/cube_scene.ts";
import { LayerRail } from "./scene/layer_rail.tsx";
import { fade, grid, nextGrid, sideMarks } from "./scene/look.ts";
import { cellOfInterest } from "./scene/marks.ts";
import type { Picture } from "./scene/picture.ts";
import { useFullWindow } from "./scene/use_full_window.ts";
import { ViewTools } from "./scene/view_tools.tsx";

interface Props {
  picture: Picture;
  onHover(cell: number | undefined): void;
  /** Gets undefined for a click on nothing. */
  onPick(cell: number | undefined): void;
  onSlice(axis: Axis, layer: number | undefined): void;
  onUnavailable?(): void;
  /** Hears whether the view fills the window. */
  onFull(full: boolean): void;
  /** Shown over the view, also when it fills the window. */
  children?: ComponentChildren;
  /** What the viewer must not lose sight of while the view fills the window. */
  whenFull?: ComponentChildren;
}

const MIDDLE_LAYER = 3;

function isTarget({ marks }: Picture, target: number): boolean {
  return marks.some(({ cell, kind }) => cell === target && (kind === "move" || kind === "capture"));
}

function isPlayable(picture: Picture): boolean {
  const { hovered, movable } = picture;
  return hovered !== undefined && (isTarget(picture, hovered) || movable.has(hovered));
}

/** The three-dimensional view: a drag turns the cube, and a click picks a piece or its target. */
export function CubeView(props: Props) {
  const { picture, onHover, onPick, onSlice, onUnavailable, onFull, children, whenFull } = props;
  const stage = useStage(CubeScene, onUnavailable);
  const { scene } = stage;
  const { root, full, toggle } = useFullWindow();
  const gesture = useGesture({
    cellAt: (event) => scene?.cellAt(event),
    plays: (cell) => isTarget(picture, cell),
    press: (cell, event) => (event.button === 0 ? { cell } : undefined),
    tap({ cell }) {
      onHover(cell);
      onPick(cell);
    },
  });
  useLayoutEffect(() => {
    onFull(full);
    return () => onFull(false);
  }, [full]);
  const [wantsOneSlice, setOneSlice] = useState(false);
  const { axis, layer } = picture;
  const oneSlice = wantsOneSlice && layer !== undefined;
  const look = { grid: grid.value, fade: fade.value, sideMarks: sideMarks.value, oneSlice };
  useLayoutEffect(() => scene?.show(picture, look));

  if (stage.state === "unavailable") {
    return (
      <>
        <p class="no-webgl">
          This browser has no WebGL 2, so there is no 3D view. Play on the flat boards.
        </p>
        {children}
      </>
    );
  }

  const toggleOneSlice = () => {
    setOneSlice(!oneSlice);
    const cell = cellOfInterest(picture);
    if (layer !== undefined) return;
    onSlice(axis, cell === undefined ? MIDDLE_LAYER : coordinate(cell, axis));
  };
  const chooseSlice = (chosenAxis: Axis, chosenLayer: number | undefined) => {
    if (chosenLayer === undefined) setOneSlice(false);
    onSlice(chosenAxis, chosenLayer);
  };
  return (
    <div ref={root} class="scene cube-view">
      <StageCanvas
        stage={stage}
        label="The cube in three dimensions"
        class={isPlayable(picture) ? "playable" : ""}
        keys={{
          g: nextGrid,
          o: toggleOneSlice,
          w: toggle,
          x: () => onSlice(0, layer),
          y: () => onSlice(1, layer),
          z: () => onSlice(2, layer),
        }}
        onPointerDown={gesture.down}
        onPointerMove={(event) => event.buttons === 0 && onHover(scene?.cellAt(event))}
        onPointerLeave={(event) => event.pointerType === "mouse" && onHover(undefined)}
      />
      <LayerRail {...{ axis, layer, oneSlice }} onSlice={chooseSlice} onOneSlice={toggleOneSlice} />
      {children}
      {full && <div class="card full-window-card">{whenFull}</div>}
      <ViewTools scene={scene} full={full} onFull={toggle} />
    </div>
  );
}
