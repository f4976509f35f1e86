import {
  ChevronsDown,
  ChevronsUp,
  Focus,
  Maximize,
  Minimize,
  SlidersHorizontal,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { FLY_IN, FLY_OUT, LOWER, RAISE } from "../../three/camera_steps.ts";
import { SceneSettings } from "../../three/scene_settings.tsx";
import type { Stage } from "../../three/stage.ts";
import { ToolButton } from "../../three/tool_button.tsx";

const STEPS = [
  { icon: ZoomIn, label: "Fly in", shortcut: "+", step: FLY_IN },
  { icon: ZoomOut, label: "Fly out", shortcut: "-", step: FLY_OUT },
  { icon: ChevronsUp, label: "Raise the camera", shortcut: "R", step: RAISE },
  { icon: ChevronsDown, label: "Lower the camera", shortcut: "F", step: LOWER },
];

const GESTURES = [
  ["Orbit", "Drag, or arrow keys"],
  ["Pan", "Right drag, two fingers, Shift+arrows"],
  ["Fly in", "Wheel, pinch, + and −"],
  ["Raise, lower", "R and F"],
  ["Slice", "X, Y, Z; O shows it alone"],
  ["View", "G grid, W full window, 0 reset"],
];

interface Props {
  scene: Stage | undefined;
  full: boolean;
  onFull(): void;
}

/** The camera's buttons, and the panel of the view's settings. */
export function ViewTools({ scene, full, onFull }: Props) {
  const [open, setOpen] = useState(false);
  const closeOnEscape = (event: KeyboardEvent) => {
    if (!open || event.key !== "Escape") return;
    event.stopPropagation();
    setOpen(false);
    if (event.currentTarget instanceof HTMLElement) {
      event.currentTarget.querySelector<HTMLElement>("[aria-expanded]")?.focus();
    }
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens for the controls inside it.
    <div class="scene-tools" onKeyDown={closeOnEscape}>
      <div class="scene-group">
        <ToolButton
          icon={full ? Minimize : Maximize}
          label={full ? "Leave the full window" : "Fill the window"}
          shortcut="W"
          onClick={onFull}
        />
        <ToolButton
          icon={Focus}
          label="Reset the camera"
          shortcut="0"
          onClick={() => scene?.resetCamera()}
        />
        <ToolButton
          icon={SlidersHorizontal}
          label="3D view options"
          expanded={open}
          onClick={() => setOpen(!open)}
        />
      </div>
      {open && (
        <section class="view-options" aria-label="3D view options">
          <SceneSettings />
          <dl>
            {GESTURES.map(([what, how]) => (
              <div key={what}>
                <dt>{what}</dt>
                <dd>{how}</dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      <div class="scene-group camera-steps">
        {STEPS.map(({ step, ...button }) => (
          <ToolButton key={button.label} {...button} onClick={() => scene?.orbit.step(step)} />
        ))}
      </div>
    </div>
  );
}
