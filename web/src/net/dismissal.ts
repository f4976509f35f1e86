import { type Signal, signal } from "@preact/signals";
import { tabStore } from "../storage.ts";

const KEY = "sixfold.dismissed.1";

/**
 * The announcement that was closed in this tab. It is not kept for later visits, because the
 * operator may use the same words again another day.
 */
export function dismissal(): Signal<string | undefined> {
  const text = signal(tabStore.get(KEY));
  text.subscribe((closed) => tabStore.set(KEY, closed));
  return text;
}
