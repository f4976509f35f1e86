// The position that is being set up, for a reload and for Back.

import type { GameTree } from "../game_tree.ts";

type Setup = GameTree["setup"];

/** The digit is the version of the stored form. The entry of the history follows it. */
const PREFIX = "sixfold.setup-draft.1.";

export function draftOfVisit(visit: string): Setup | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + visit) ?? "");
  } catch {
    return undefined;
  }
}

export function keepDraft(visit: string, draft: Setup | undefined): void {
  try {
    if (draft) sessionStorage.setItem(PREFIX + visit, JSON.stringify(draft));
    else sessionStorage.removeItem(PREFIX + visit);
  } catch {
    // Storage is full or forbidden, so the position lasts as long as the page.
  }
}
