import { type Signal, signal } from "@preact/signals";
import { browserStore } from "../storage.ts";

/** The digit is the version of the stored form: one JSON value under each key. */
const PREFIX = "sixfold.setting.1.";

/**
 * A value kept in the browser and shared by its tabs. Whatever is stored and not `valid` reads as
 * `initial`, and is left alone until the setting changes, for it may be a newer client's.
 * It follows the other tabs, and so is kept in memory, `until` that is aborted.
 */
export function setting<Value>(
  key: string,
  initial: Value,
  valid: (stored: unknown) => boolean,
  until?: AbortSignal,
) {
  const load = () => {
    const stored = browserStore.read(PREFIX + key, JSON.parse) ?? null;
    return valid(stored) ? (stored as Value) : initial;
  };
  const current = signal(load());
  current.subscribe((value) => {
    if (value === load()) return;
    browserStore.set(PREFIX + key, value === initial ? undefined : JSON.stringify(value));
  });
  const follow = (event: StorageEvent) => {
    if (event.key === null || event.key === PREFIX + key) current.value = load();
  };
  globalThis.addEventListener?.("storage", follow, { signal: until });
  return current;
}

export function flag(key: string, initial: boolean): Signal<boolean> {
  return setting(key, initial, (stored) => typeof stored === "boolean");
}

export function choice<const Value extends string | number>(
  key: string,
  values: readonly Value[],
  initial: NoInfer<Value>,
): Signal<Value> {
  return setting<Value>(key, initial, (stored) => values.includes(stored as Value));
}

export function amount(key: string, min: number, max: number, initial: number): Signal<number> {
  const valid = (stored: unknown) => typeof stored === "number" && stored >= min && stored <= max;
  return setting(key, initial, valid);
}

export function text(key: string, initial: string, until?: AbortSignal): Signal<string> {
  return setting(key, initial, (stored) => typeof stored === "string", until);
}

/** The keys of what is stored like a setting, but is no preference. */
const NOT_RESET =
  /^(site|member|notifications\.account|challenges\.sent|chat\.read|lesson\.solved|cube\.queued\..+)$/;

/** Puts every setting back to its default, in every tab, also those whose code is not loaded. */
export function resetSettings(): void {
  for (const key of browserStore.keysAfter(PREFIX)) {
    if (!NOT_RESET.test(key)) browserStore.set(PREFIX + key, undefined);
  }
  // The browser tells only the other tabs.
  dispatchEvent(new StorageEvent("storage"));
}
