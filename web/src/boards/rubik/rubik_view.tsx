import "../three/stage.css";
import { Focus, ZoomIn, ZoomOut } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Rubik } from "../../engine/rubik.ts";
import { FLY_IN, FLY_OUT, stepOfKey } from "../three/camera_steps.ts";
import type { Surface } from "../three/stage.ts";
import { ToolButton } from "../three/tool_button.tsx";
import { useStage } from "../three/use_stage.ts";
import { useGesture } from "../use_gesture.ts";
import type { RubikPicture } from "./rubik_picture.ts";
import { type TurnEvents, turnGestures } from "./rubik_pointer.ts";
import { RubikScene } from "./rubik_scene.ts";

interface Props extends RubikPicture, TurnEvents {
  rubik: Rubik;
  /** Whether digits are being typed, so that 0 is not the camera's. */
  counting: boolean;
  onUnavailable(): void;
}

function sceneFor(rubik: Rubik) {
  return class extends RubikScene {
    constructor(surface: Surface) {
      super(surface, rubik);
    }
  };
}

/** The cube in three dimensions: drag a layer to turn it, or drag beside it to orbit. */
export function RubikView(props: Props) {
  const { rubik, cube, arrival, full, gap, letters } = props;
  const stage = useStage(sceneFor(rubik), props.onUnavailable);
  const { scene } = stage;
  const gesture = useGesture(turnGestures(scene, props));
  const [onCube, setOnCube] = useState(false);
  useLayoutEffect(
    () => scene?.show({ cube, arrival, full, gap, letters }),
    [scene, cube, full, gap, letters],
  );

  const onKey = (event: KeyboardEvent) => {
    // Letters turn the cube here, although R and F move the camera in the other views.
    if (event.ctrlKey || event.metaKey || event.altKey || /^[a-z]$/.test(event.key)) return;
    const step = stepOfKey(event);
    if (step) scene?.orbit.step(step);
    else if (event.key === "0" && !props.counting) scene?.resetCamera();
    else return;
    event.preventDefault();
  };
  return (
    <div class="scene rubik-view">
      <canvas
        key={stage.attempt}
        ref={stage.canvas}
        class={onCube ? "playable" : ""}
        tabIndex={0}
        aria-label="The cube in three dimensions. The arrow keys move the camera, and 0 resets it."
        onKeyDown={onKey}
        onPointerDown={gesture.down}
        onPointerMove={(event) => event.buttons === 0 && setOnCube(!!scene?.gripAt(event))}
      />
      <div ref={stage.overlay} class="scene-captions" aria-hidden="true" />
      <div class="scene-tools scene-group">
        <ToolButton icon={ZoomIn} label="Zoom in" onClick={() => scene?.orbit.step(FLY_IN)} />
        <ToolButton icon={ZoomOut} label="Zoom out" onClick={() => scene?.orbit.step(FLY_OUT)} />
        <ToolButton
          icon={Focus}
          label="Reset the camera"
          shortcut="0"
          onClick={() => scene?.resetCamera()}
        />
      </div>
      {stage.state === "lost" && (
        <div class="scene-lost" role="alert">
          <p>The browser has stopped the 3D view. The cube is as you left it.</p>
          <button type="button" class="button" onClick={stage.restart}>
            Restart the 3D view
          </button>
        </div>
      )}
    </div>
  );
}
