/** The digit is the version of the stored forms. */
const PREFIX = "sixfold.studio.1.";

/** Each tab reloads its own work, and a new tab takes up the latest of any. */
const STORES = [() => sessionStorage, () => localStorage];

export function keep(key: string, text: string): void {
  for (const store of STORES) {
    try {
      store().setItem(PREFIX + key, text);
    } catch {
      // Storage is full or forbidden, so the work lasts as long as the page.
    }
  }
}

/** What `read` makes of the first kept text that it does not throw on. */
export function kept<Value>(key: string, read: (text: string) => Value): Value | undefined {
  for (const store of STORES) {
    try {
      const text = store().getItem(PREFIX + key);
      if (text !== null) return read(text);
    } catch {
      // The other store may have a better one.
    }
  }
  return undefined;
}
