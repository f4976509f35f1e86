// Studies and their games, in the form that the browser stores.

import type { PgnGame, PgnLine, PgnMove } from "../../../engine/archive.ts";
import { randomId } from "../../../random_id.ts";
import type { SiteProfile } from "../site_profile.ts";

/** A named list of games. */
export interface Study {
  id: string;
  name: string;
  /** How many games it has. */
  size: number;
  updated: number;
  /** Whose games these are, if they come from another site. */
  profile?: SiteProfile;
}

/** A version vector: how many changes to a game each page has made, by that page's id. */
export type Version = Record<string, number>;

export interface StudyGame extends Pick<PgnGame, "setup" | "tags"> {
  id: string;
  study: string;
  /** The study's games are listed by this. */
  order: number;
  version: Version;
  updated: number;
  /** The link that it came from, which opens it again. */
  link?: string;
  /** As it is listed and exported. */
  result: string;
  /** As it was imported or set, which a mate on the board only hides. */
  givenResult: string;
  plies: number;
  /** The main line as JSON, which loads many times faster than as many objects. */
  moves: string;
}

export function newStudy(name: string, profile?: SiteProfile): Study {
  return { id: randomId(), name, size: 0, updated: Date.now(), profile };
}

export function nameOf({ name }: Study): string {
  return name.trim() || "Unnamed study";
}

/** Whether `version` has every change that `other` has. */
export function covers(version: Version, other: Version): boolean {
  return Object.entries(other).every(([page, changes]) => (version[page] ?? 0) >= changes);
}

export function inOrder(games: Iterable<StudyGame>): StudyGame[] {
  return [...games].sort((a, b) => a.order - b.order || a.id.localeCompare(b.id));
}

/** What a game's moves and tags make of its record. */
export function packed({ setup, tags, result, line }: PgnGame) {
  const moves = JSON.stringify(line, (name, value) =>
    name === "notation" || value?.length === 0 ? undefined : value,
  );
  return { setup, tags, result, givenResult: result, plies: line.moves.length, moves };
}

export type PackedGame = ReturnType<typeof packed>;

function filledIn({ comment = "", moves = [] }: Partial<PgnLine>): PgnLine {
  const fill = ({ variations = [], ...move }: Partial<PgnMove>): PgnMove => ({
    ...{ action: "", notation: "", comment: "", nags: [] },
    ...move,
    variations: variations.map(filledIn),
  });
  return { comment, moves: moves.map(fill) };
}

export function unpacked({ setup, tags, givenResult, moves }: PackedGame): PgnGame {
  return { setup, tags, result: givenResult, line: filledIn(JSON.parse(moves)) };
}
