// Where the board was, for a reload, for Back, and for the next visit.

import { randomId } from "../../../random_id.ts";
import { TAB_THEN_BROWSER, tabStore } from "../../../storage.ts";
import type { Path } from "../move_tree.ts";

export interface Place {
  study: string;
  /** Left out for a new game that is still blank. */
  game?: string;
  path: Path;
  /** The page's address there. */
  address: string;
}

/** The digit is the version of the stored form. */
const LATEST = "sixfold.study-place.1";

function parsePlace(text: string): Place | undefined {
  const place = JSON.parse(text);
  return Array.isArray(place.path) ? place : undefined;
}

/** Names this entry of the tab's history. Its state cannot be changed as often as the place. */
export function visitId(): string {
  if (!history.state?.visit) history.replaceState({ visit: randomId() }, "");
  return history.state.visit;
}

export function placeOfVisit(visit: string): Place | undefined {
  return tabStore.read(`${LATEST}.${visit}`, parsePlace);
}

export function latestPlace(): Place | undefined {
  return TAB_THEN_BROWSER.map((store) => store.read(LATEST, parsePlace)).find(Boolean);
}

export function keepPlace(place: Place, visit?: string): void {
  const text = JSON.stringify(place);
  for (const store of TAB_THEN_BROWSER) store.set(LATEST, text);
  if (visit) tabStore.set(`${LATEST}.${visit}`, text);
}
