import { effect, type Signal, signal } from "@preact/signals";
import type { Connection } from "../net/connection.ts";
import { tabStore } from "../storage.ts";

const PREFIX = "sixfold.private.1.";

const notes = new Map<string, Signal<unknown>>();

/** A value that this tab keeps through reloads, for as long as the account is logged in. */
export function privateNote<Value>(account: string, name: string): Signal<Value | undefined> {
  const key = `${account}.${name}`;
  if (!notes.has(key)) {
    const note = signal(tabStore.read(PREFIX + key, JSON.parse));
    note.subscribe((value) => void tabStore.set(PREFIX + key, JSON.stringify(value)));
    notes.set(key, note);
  }
  return notes.get(key) as Signal<Value | undefined>;
}

export function forgetNotesOnLogout({ hello, shutOut }: Connection): void {
  effect(() => {
    const account = hello.value?.account.id;
    if (!account && !shutOut.value) return;
    for (const key of [...notes.keys(), ...tabStore.keysAfter(PREFIX)]) {
      if (key.startsWith(`${account}.`)) continue;
      notes.delete(key);
      tabStore.set(PREFIX + key, undefined);
    }
  });
}
