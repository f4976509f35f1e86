import { type Signal, signal } from "@preact/signals";

const KEY = "sixfold.dismissed.1";

/**
 * The announcement that was closed in this tab. It is not kept for later visits, because the
 * operator may use the same words again another day.
 */
export function dismissal(): Signal<string | undefined> {
  const text = signal<string>();
  try {
    text.value = sessionStorage.getItem(KEY) ?? undefined;
  } catch {
    return text;
  }
  text.subscribe((closed) => {
    try {
      if (closed === undefined) sessionStorage.removeItem(KEY);
      else sessionStorage.setItem(KEY, closed);
    } catch {
      // Storage is full, so it stays closed as long as the page.
    }
  });
  return text;
}
