import { AmountSetting, ChoiceSetting, FlagSetting } from "../../settings/controls.tsx";
import { fade, GRID_NAMES, grid, sideMarks } from "../cube/scene/look.ts";
import { ModelChoice } from "./model_choice.tsx";

/** How the 3D views look: on the settings screen, and in the cube's own panel. */
export function SceneSettings() {
  return (
    <>
      <ChoiceSetting label="Cube grid" setting={grid} options={GRID_NAMES} />
      <AmountSetting
        label="Fade other layers"
        setting={fade}
        min={0}
        max={1}
        step={0.05}
        format={(share) => `${Math.round(100 * share)}%`}
      />
      <FlagSetting label="Side marks on pieces" setting={sideMarks} />
      <ModelChoice />
    </>
  );
}
