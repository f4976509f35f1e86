// The first release kept one game for the browser and one for each tab. They move into a study.

import type { PgnGame } from "../../../engine/archive.ts";
import type { Engine } from "../../../engine/engine.ts";
import { type Store, TAB_THEN_BROWSER } from "../../../storage.ts";
import { isBlank, readGame } from "../game_tree.ts";
import { shownResult } from "../workbench.ts";
import type { Library } from "./library.ts";
import { keepPlace } from "./place.ts";
import { newStudy, packed } from "./study.ts";

const KEY = "sixfold.analysis.1";
const STUDY = "first-release";

/** FNV-1a. As an id, it makes one game of what two tabs move at once. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}

async function move(engine: Engine, library: Library, store: Store): Promise<void> {
  const text = store.get(KEY);
  if (!text) return;
  const { game, path, address }: { game: PgnGame; path: string[]; address: string } =
    JSON.parse(text);
  const { tree } = readGame(engine, game);
  if (!isBlank(tree)) {
    const updated = Date.now();
    const id = `${STUDY}-${hashOf(JSON.stringify(game))}`;
    const games = [
      {
        ...packed(game),
        result: shownResult(engine, tree),
        id,
        study: STUDY,
        order: updated,
        version: {},
        updated,
      },
    ];
    await library.save({ study: { ...newStudy("My study"), id: STUDY, size: 1 }, games });
    keepPlace({ study: STUDY, game: id, path, address });
  }
  if (!library.unsaved.peek().has(STUDY)) store.set(KEY, undefined);
}

/** What cannot be read, or stored, stays where it is. */
export async function moveSingleGames(engine: Engine, library: Library): Promise<void> {
  // The tab's own comes last, so that it is the one to open.
  for (const store of TAB_THEN_BROWSER.toReversed()) {
    await move(engine, library, store).catch(() => {});
  }
}
