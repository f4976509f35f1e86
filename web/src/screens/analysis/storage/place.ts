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
const LATEST_VISIT = "sixfold.study-visit.1";

function parsePlace(text: string): Place | undefined {
  const place = JSON.parse(text);
  return Array.isArray(place.path) ? place : undefined;
}

function wasReloaded(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload";
}

/**
 * Names this entry of the tab's history. Its state cannot be changed as often as the place, and
 * Chromium drops it if the address changes while a reload is under way.
 */
export function visitId(isFirstScreen: boolean): string {
  if (!history.state?.visit) {
    const reloaded = isFirstScreen && wasReloaded() && tabStore.get(LATEST_VISIT);
    history.replaceState({ visit: reloaded || randomId() }, "");
  }
  tabStore.set(LATEST_VISIT, history.state.visit);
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
