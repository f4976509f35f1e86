// Changes on their way to the database. A reload calls off its writes, which take a moment, but not
// those to localStorage, which are done at once. The next page finishes what it finds here.

import { browserStore } from "../../../storage.ts";
import type { StudyChange } from "./study_change.ts";

/** The digit is the version of the stored form. */
const PREFIX = "sixfold.study-change.1.";

/** Of moves. A larger change would take the room that settings and local games need. */
const MAX_LENGTH = 1_000_000;

export interface Entry {
  /** Names the page and the study. */
  key: string;
  change: StudyChange;
  /** What the journal has under the key. */
  text?: string;
  /** Whether that is this change, and not an earlier one. */
  safe: boolean;
}

/** Notes a change in place of `earlier`, whose changes it includes. */
export function note(key: string, change: StudyChange, earlier?: Entry): Entry {
  const unsafe = { key, change, text: earlier?.text, safe: false };
  if ((change.games ?? []).reduce((sum, { moves }) => sum + moves.length, 0) > MAX_LENGTH) {
    return unsafe;
  }
  const text = JSON.stringify(change);
  return browserStore.set(PREFIX + key, text) ? { key, change, text, safe: true } : unsafe;
}

/** Removes an entry that has been stored, unless its page has added to it since. */
export function removeEntry({ key, text }: Entry): void {
  if (text && browserStore.get(PREFIX + key) === text) browserStore.set(PREFIX + key, undefined);
}

function entryAt(key: string): Entry | undefined {
  return browserStore.read(PREFIX + key, (text) => {
    const change: StudyChange = JSON.parse(text);
    return change.study.id ? { key, change, text, safe: true } : undefined;
  });
}

/** Oldest first. What cannot be read is left alone. */
export function leftEntries(): Entry[] {
  return browserStore
    .keysAfter(PREFIX)
    .flatMap((key) => entryAt(key) ?? [])
    .sort((a, b) => a.change.study.updated - b.change.study.updated);
}
