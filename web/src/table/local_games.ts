// The browser's local games. Each has a key of its own, so that tabs never overwrite each other's.

import { browserStore } from "../storage.ts";
import { type LocalGame, readLocalGame } from "./local_game.ts";

const PREFIX = "sixfold.local-game.";

/** The games that storage has refused, which last as long as the page. */
const unstored = new Map<string, LocalGame>();

/** False if the game will be lost with the page. */
export function saveGame(game: LocalGame): boolean {
  const stored = browserStore.set(PREFIX + game.id, JSON.stringify(game));
  if (stored) unstored.delete(game.id);
  else unstored.set(game.id, game);
  return stored;
}

/** What is stored of a game, whether it can be read or not. */
export function storedText(id: string): string | undefined {
  return browserStore.get(PREFIX + id);
}

/** Puts back what `storedText` gave. */
export function restoreText(id: string, text: string): void {
  browserStore.set(PREFIX + id, text);
}

/** Undefined if there is no such game, and an error if it cannot be read. */
export function loadGame(id: string): LocalGame | Error | undefined {
  const text = storedText(id);
  return unstored.get(id) ?? (text ? readLocalGame(text) : undefined);
}

export function deleteGame(id: string): void {
  unstored.delete(id);
  browserStore.set(PREFIX + id, undefined);
}

/** A game that is damaged, or a newer client's. */
export interface UnreadableGame {
  id: string;
  cause: string;
  text: string;
}

/** The games, latest first, and apart from them those that cannot be read. */
export function listGames(): { games: LocalGame[]; unreadable: UnreadableGame[] } {
  const games: LocalGame[] = [];
  const unreadable: UnreadableGame[] = [];
  for (const id of new Set([...browserStore.keysAfter(PREFIX), ...unstored.keys()])) {
    const game = loadGame(id);
    if (game instanceof Error)
      unreadable.push({ id, cause: game.message, text: storedText(id) ?? "" });
    else if (game) games.push(game);
  }
  return { games: games.sort((a, b) => b.updated - a.updated), unreadable };
}

/** Hears of each change that another tab makes to a game, until the result is called. */
export function watchGame(id: string, changed: (game: LocalGame) => void): () => void {
  const hear = ({ key }: StorageEvent) => {
    // The event's own value may already be out of date.
    const game = key === PREFIX + id ? loadGame(id) : undefined;
    if (game && !(game instanceof Error)) changed(game);
  };
  addEventListener("storage", hear);
  return () => removeEventListener("storage", hear);
}
