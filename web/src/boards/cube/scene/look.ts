import { amount, choice, flag } from "../../../settings/setting.ts";

export const GRID_NAMES = [
  ["shell", "Outer shell"],
  ["planes", "All planes"],
  ["slice", "Chosen slice"],
  ["ends", "Top and bottom"],
  ["middle", "Middle planes"],
  ["occupied", "Occupied cells"],
  ["none", "None"],
] as const;

export type GridMode = (typeof GRID_NAMES)[number][0];

const GRID_MODES = GRID_NAMES.map(([mode]) => mode);

export const grid = choice("cube.grid", GRID_MODES, "shell");
/** How quickly the layers fade with their distance from the chosen one. */
export const fade = amount("cube.fade", 0, 1, 0.5);
export const sideMarks = flag("cube.side-marks", true);

export function nextGrid(): void {
  grid.value = GRID_MODES[GRID_MODES.indexOf(grid.value) + 1] ?? "shell";
}

/** How the viewer wants a picture drawn. */
export interface Look {
  grid: GridMode;
  fade: number;
  sideMarks: boolean;
  /** Whether the chosen layer is shown alone. */
  oneSlice: boolean;
}
