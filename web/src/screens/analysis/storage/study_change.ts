import { covers, inOrder, type Study, type StudyGame } from "./study.ts";

/** What is to be stored of one study. Storing it twice does no more than storing it once. */
export interface StudyChange {
  study: Study;
  /** Without this the stored name stands, which another tab may have changed. */
  renamed?: boolean;
  deleted?: boolean;
  games?: readonly StudyGame[];
  /** The ids of games. */
  removed?: readonly string[];
}

/** The study after a change, or undefined if that deletes it. */
export function changedStudy(stored: Study | undefined, change: StudyChange): Study | undefined {
  if (change.deleted) return undefined;
  return stored && !change.renamed ? { ...change.study, name: stored.name } : change.study;
}

export function changedGames(stored: readonly StudyGame[], change: StudyChange): StudyGame[] {
  if (change.deleted) return [];
  const games = new Map(stored.map((game) => [game.id, game]));
  for (const game of change.games ?? []) {
    const old = games.get(game.id);
    if (!old || !covers(old.version, game.version)) games.set(game.id, game);
  }
  for (const id of change.removed ?? []) games.delete(id);
  return inOrder(games.values());
}

/** Two changes to one study as one. */
export function combined(first: StudyChange | undefined, second: StudyChange): StudyChange {
  if (!first || second.deleted) return second;
  return {
    study: second.study,
    renamed: first.renamed || second.renamed,
    games: changedGames(first.games ?? [], second),
    removed: [...(first.removed ?? []), ...(second.removed ?? [])],
  };
}
