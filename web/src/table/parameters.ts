/** What the screens quote from a cube game's rules file. Each is there only where it applies. */
export interface Parameters {
  /** By the piece's name. */
  points?: Record<string, number>;
  mate_points?: number;
  reprieve_rounds?: number;
  /** By line-up. */
  core_points?: Record<string, number>;
  retreat?: boolean;
  anchors_to_win?: number;
  layer_turns?: number;
  layer_turn_cost?: number;
}

/** Chess has no rules file, and no parameters. */
export function parametersOf(profile: string | null): Parameters {
  return JSON.parse(profile ?? "{}");
}
