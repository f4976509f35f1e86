import type { PgnGame } from "../../engine/archive.ts";
import { tagOf } from "./game_tree.ts";

/** A player on another site, as `sixfold-bridge import` writes them before their games. */
export interface SiteProfile {
  site: string;
  name: string;
  title: string;
  realName: string;
  /** Such as "2024-03-31", or empty. */
  joined: string;
  ratings: { kind: string; rating: number; games: number }[];
}

type Heading = Pick<PgnGame, "tags" | "result">;

const PROFILE_LINE = /^\s*(?:%.*\s+)??%sixfold-profile (.*)/;
const MAX_RATINGS = 32;

const text = (value: unknown) => (typeof value === "string" ? value.slice(0, 100) : "");
const whole = (value: unknown) => (Number.isSafeInteger(value) ? (value as number) : 0);

/** The profile at the head of a PGN. The games are of use without it, so a broken one is none. */
export function profileIn(pgn: string): SiteProfile | undefined {
  try {
    const json = JSON.parse(PROFILE_LINE.exec(pgn)?.[1] ?? "");
    if (json.version !== 1 || !text(json.name)) return undefined;
    return {
      site: text(json.site),
      name: text(json.name),
      title: text(json.title),
      realName: text(json.realName),
      joined: text(json.joined),
      ratings: json.ratings.slice(0, MAX_RATINGS).map((each: Record<string, unknown>) => ({
        kind: text(each.kind),
        rating: whole(each.rating),
        games: whole(each.games),
      })),
    };
  } catch {
    return undefined;
  }
}

export function profileLine(profile: SiteProfile): string {
  return `%sixfold-profile ${JSON.stringify({ version: 1, ...profile })}\n\n`;
}

export function sideOf(game: Heading, profile?: SiteProfile): "White" | "Black" | undefined {
  const sides = ["White", "Black"] as const;
  return (
    profile && sides.find((side) => tagOf(game, side)?.toLowerCase() === profile.name.toLowerCase())
  );
}

/** How the game went for the player of the profile. */
export function outcomeFor(game: Heading, profile?: SiteProfile): string | undefined {
  const side = sideOf(game, profile);
  if (!side || game.result === "*") return undefined;
  if (game.result === "1/2-1/2") return "Drew";
  return (game.result === "1-0") === (side === "White") ? "Won" : "Lost";
}

/** What a search of the games looks through. */
export function searchText(game: Heading, profile?: SiteProfile): string {
  const outcome = outcomeFor(game, profile);
  // Chess.com ends a lost game too with "Termination: X won".
  const tags = game.tags.filter(([name]) => !outcome || name !== "Termination");
  return [outcome, ...tags.map(([, value]) => value)].join();
}
