import "./stage.css";
import type { ComponentProps } from "preact";
import { stepOfKey } from "./camera_steps.ts";
import { ModelBadge } from "./model_choice.tsx";
import type { useStage } from "./use_stage.ts";

interface Props extends Omit<ComponentProps<"canvas">, "ref" | "onKeyDown"> {
  stage: ReturnType<typeof useStage>;
  label: string;
  /** The view's own keys, beside the camera's. */
  keys?: Record<string, () => void>;
}

/** A scene's canvas, with the camera's keys, its captions, and word of what has gone wrong. */
export function StageCanvas({ stage, label, keys, ...events }: Props) {
  const { scene } = stage;
  const onKey = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = stepOfKey(event);
    const own = keys?.[event.key];
    if (step) scene?.orbit.step(step);
    else if (event.key === "0") scene?.resetCamera();
    else if (own) own();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <>
      <canvas
        {...events}
        key={stage.attempt}
        ref={stage.canvas}
        tabIndex={0}
        aria-label={`${label}. The arrow keys move the camera, and 0 resets it.`}
        onKeyDown={onKey}
      />
      <div ref={stage.overlay} class="scene-captions" aria-hidden="true" />
      <ModelBadge />
      {stage.state === "lost" && (
        <div class="scene-lost" role="alert">
          <p>The browser has stopped the 3D view. The game goes on.</p>
          <button type="button" class="button" onClick={stage.restart}>
            Restart the 3D view
          </button>
        </div>
      )}
    </>
  );
}
