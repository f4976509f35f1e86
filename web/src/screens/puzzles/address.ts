import type { Family, PuzzleOverview } from "../../net/api.gen.ts";
import { type Resource, useResource } from "../../ui/resource.tsx";

/** The theme that stands for the puzzles from one's own games. */
export const OWN_THEME = "own";

export const GAME_NAMES: Record<Family, string> = { cube: "Cube chess", chess: "Chess" };

/** One puzzle by its id, or else the next of a game and a theme. */
export function puzzlePath(choice: { id?: string; game?: Family; theme?: string }): string {
  const given = Object.entries(choice).filter(([, value]) => value);
  return `/puzzle?${new URLSearchParams(given)}`;
}

/** Days begin by this browser's clock. */
export function useOverview(): Resource<PuzzleOverview> {
  return useResource(`/puzzles?utc_offset=${-new Date().getTimezoneOffset()}`);
}
