import { TAB_THEN_BROWSER } from "../../storage.ts";

/** The digit is the version of the stored forms. */
const PREFIX = "sixfold.studio.1.";

export function keep(key: string, text: string): void {
  for (const store of TAB_THEN_BROWSER) store.set(PREFIX + key, text);
}

/** What `parse` makes of the first kept text that it does not throw on. */
export function kept<Value>(key: string, parse: (text: string) => Value): Value | undefined {
  for (const store of TAB_THEN_BROWSER) {
    const value = store.read(PREFIX + key, parse);
    if (value !== undefined) return value;
  }
  return undefined;
}
