// The position that is being set up, for a reload and for Back.

import { tabStore } from "../../../storage.ts";
import type { GameTree } from "../game_tree.ts";

type Setup = GameTree["setup"];

/** The digit is the version of the stored form. The entry of the history follows it. */
const PREFIX = "sixfold.setup-draft.1.";

export function draftOfVisit(visit: string): Setup | undefined {
  return tabStore.read(PREFIX + visit, JSON.parse);
}

export function keepDraft(visit: string, draft: Setup | undefined): void {
  tabStore.set(PREFIX + visit, draft && JSON.stringify(draft));
}
