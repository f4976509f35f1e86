// The browser's local games. Each has a key of its own, so that tabs never overwrite each other's.

import { type LocalGame, readLocalGame } from "./local_game.ts";

const PREFIX = "sixfold.local-game.";

/** The games that storage has refused, which last as long as the page. */
const unstored = new Map<string, LocalGame>();

/** Undefined if the browser forbids storage, or it is full. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** False if the game will be lost with the page. */
export function saveGame(game: LocalGame): boolean {
  unstored.set(game.id, game);
  withStorage((storage) => {
    storage.setItem(PREFIX + game.id, JSON.stringify(game));
    unstored.delete(game.id);
  });
  return !unstored.has(game.id);
}

/** What is stored of a game, whether it can be read or not. */
export function storedText(id: string): string | undefined {
  return withStorage((storage) => storage.getItem(PREFIX + id)) ?? undefined;
}

/** Puts back what `storedText` gave. */
export function restoreText(id: string, text: string): void {
  withStorage((storage) => storage.setItem(PREFIX + id, text));
}

/** Undefined if there is no such game, and an error if it cannot be read. */
export function loadGame(id: string): LocalGame | Error | undefined {
  const text = storedText(id);
  return unstored.get(id) ?? (text ? readLocalGame(text) : undefined);
}

export function deleteGame(id: string): void {
  unstored.delete(id);
  withStorage((storage) => storage.removeItem(PREFIX + id));
}

function allGames(): [id: string, game: LocalGame | Error | undefined][] {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...ids, ...unstored.keys()])].map((id) => [id, loadGame(id)]);
}

/** The latest first. */
export function listGames(): LocalGame[] {
  return allGames()
    .flatMap(([, game]) => (game && !(game instanceof Error) ? [game] : []))
    .sort((a, b) => b.updated - a.updated);
}

export interface UnreadableGame {
  id: string;
  cause: string;
  text: string;
}

/** The games that are damaged, or a newer client's. */
export function listUnreadableGames(): UnreadableGame[] {
  return allGames().flatMap(([id, game]) =>
    game instanceof Error ? [{ id, cause: game.message, text: storedText(id) ?? "" }] : [],
  );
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
