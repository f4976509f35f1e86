import { type GameTree, tagOf } from "./game_tree.ts";

type Tagged = Pick<GameTree, "tags">;

export function playersOf(game: Tagged): string | undefined {
  const names = ["White", "Black"].map((side) => tagOf(game, side));
  return names.some(Boolean) ? names.map((name) => name ?? "?").join(" – ") : undefined;
}

/** "Linares · 2002.02.23", or as much of it as the tags tell. */
export function occasionOf(game: Tagged): string {
  return [tagOf(game, "Event"), tagOf(game, "Date")].filter(Boolean).join(" · ");
}

/** "1–0" or "½–½", and nothing for a game without a result. */
export function resultText(result: string): string {
  return result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–");
}
