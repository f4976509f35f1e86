import type { Engine } from "../../engine/engine.ts";
import { analysisPath, type Line } from "./address.ts";
import { nodesOn } from "./move_tree.ts";
import { gameOf, readGame } from "./study.ts";
import type { Page } from "./workbench.ts";

/** The digit is the version of the stored form. */
const KEY = "sixfold.analysis.1";

/** Each tab reloads its own work, and a new tab takes up the latest of any. */
const STORES = [() => sessionStorage, () => localStorage];

export interface SavedWork {
  page: Page;
  /** The page's address when this was saved. */
  address: string;
}

export function saveWork(page: Page, inAddress: Line = {}): void {
  const address = analysisPath(inAddress);
  const text = JSON.stringify({ game: gameOf(page.study), path: page.path, address });
  for (const store of STORES) {
    try {
      store().setItem(KEY, text);
    } catch {
      // Storage is full or forbidden. The address still holds the line.
    }
  }
}

/** What was saved, with every move checked again. Whatever cannot be read is left out. */
export function savedWork(engine: Engine): SavedWork[] {
  return STORES.flatMap((store) => {
    try {
      const { game, path, address } = JSON.parse(store().getItem(KEY) ?? "");
      const { study } = readGame(engine, game);
      const reached = nodesOn(study.root, path).slice(1);
      return [{ page: { study, path: reached.map(({ action }) => action) }, address }];
    } catch {
      return [];
    }
  });
}
