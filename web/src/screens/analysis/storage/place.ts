// Where the board was, for a reload, for Back, and for the next visit.

import type { Path } from "../move_tree.ts";
import { newId } from "./study.ts";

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

/** A tab takes up its own latest place, and a new tab that of any. */
export const TAB_THEN_BROWSER = [() => sessionStorage, () => localStorage];

function read(store: () => Storage, key: string): Place | undefined {
  try {
    const place = JSON.parse(store().getItem(key) ?? "");
    return Array.isArray(place.path) ? place : undefined;
  } catch {
    return undefined;
  }
}

function write(store: () => Storage, key: string, place: Place): void {
  try {
    store().setItem(key, JSON.stringify(place));
  } catch {
    // Storage is full or forbidden. The address still holds the line.
  }
}

/** Names this entry of the tab's history. Its state cannot be changed as often as the place. */
export function visitId(): string {
  if (!history.state?.visit) history.replaceState({ visit: newId() }, "");
  return history.state.visit;
}

export function placeOfVisit(visit: string): Place | undefined {
  return read(() => sessionStorage, `${LATEST}.${visit}`);
}

export function latestPlace(): Place | undefined {
  return TAB_THEN_BROWSER.map((store) => read(store, LATEST)).find(Boolean);
}

export function keepPlace(place: Place, visit?: string): void {
  for (const store of TAB_THEN_BROWSER) write(store, LATEST, place);
  if (visit) write(() => sessionStorage, `${LATEST}.${visit}`, place);
}
