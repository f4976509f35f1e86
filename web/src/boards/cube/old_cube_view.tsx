import "./cube_view.css";
import { Focus } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MoveEntry } from "../../table/move_entry.ts";
import { CLICK_SLOP_PX } from "../board_input.tsx";
import { CubeScene } from "./scene/cube_scene.ts";
import type { Picture } from "./scene/old_picture.ts";

type Props = Pick<Picture, "snapshot" | "viewpoint" | "axis" | "ownArmies"> & { entry: MoveEntry };

/** The three-dimensional view: a drag turns the cube, and a click picks a piece or its target. */
export function OldCubeView({ entry, ...position }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  /** Where the pointer went down, for as long as the press may still be a click. */
  const press = useRef<PointerEvent | undefined>(undefined);
  const [scene, setScene] = useState<CubeScene | null>();

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("webgl2", { antialias: true });
    if (!canvas.current || !labels.current || !context) return setScene(null);
    const created = new CubeScene(canvas.current, context, labels.current);
    setScene(created);
    return () => created.dispose();
  }, []);

  const hovered = entry.hovered.value;
  const picture: Picture = {
    ...position,
    movable: entry.movable.value,
    held: entry.held.value,
    targets: entry.targets.value,
    aimed: entry.aimed.value,
    suggested: entry.suggested.value,
    hovered,
  };
  useLayoutEffect(() => scene?.show(picture), [scene, ...Object.values(picture)]);

  if (scene === null) {
    return (
      <p class="no-webgl">
        This browser has no WebGL 2, so there is no 3D view. Play on the flat boards.
      </p>
    );
  }

  const hover = (cell: number | undefined) => {
    entry.hovered.value = cell;
  };
  const down = (event: PointerEvent) => {
    press.current = event.button === 0 && event.isPrimary ? event : undefined;
  };
  const move = (event: PointerEvent) => {
    const start = press.current;
    if (event.buttons === 0) hover(scene?.cellAt(event));
    else if (start && Math.hypot(event.x - start.x, event.y - start.y) > CLICK_SLOP_PX) {
      press.current = undefined;
    }
  };
  const up = (event: PointerEvent) => {
    if (!press.current) return;
    press.current = undefined;
    const cell = scene?.cellAt(event);
    hover(cell);
    if (cell === undefined) entry.cancel();
    else entry.press(cell);
  };
  const playable =
    hovered !== undefined && (picture.movable.has(hovered) || picture.targets.has(hovered));
  return (
    <div class={`cube-view ${playable ? "playable" : ""}`}>
      <canvas
        ref={canvas}
        aria-label="The cube in three dimensions"
        onPointerDown={down}
        onPointerMove={move}
        onPointerUp={up}
        onPointerLeave={(event) => event.pointerType === "mouse" && hover(undefined)}
      />
      <div ref={labels} class="axis-labels" aria-hidden="true" />
      <button
        type="button"
        class="button icon"
        title="Reset the camera"
        aria-label="Reset the camera"
        onClick={() => scene?.resetCamera()}
      >
        <Focus />
      </button>
    </div>
  );
}
