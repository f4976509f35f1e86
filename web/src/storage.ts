/** Web Storage that never throws. A browser may forbid it, and it may be full. */
export class Store {
  readonly #open: () => Storage;

  /** Even naming a forbidden storage throws, so that waits until each use. */
  constructor(open: () => Storage) {
    this.#open = open;
  }

  get(key: string): string | undefined {
    return this.read(key, String);
  }

  /** What `parse` makes of the text under the key, if there is one and it does not throw. */
  read<Value>(key: string, parse: (text: string) => Value): Value | undefined {
    return this.#use((storage) => {
      const text = storage.getItem(key);
      return text === null ? undefined : parse(text);
    });
  }

  /** False if the text is refused, so that it lasts only as long as the page. Undefined removes. */
  set(key: string, text: string | undefined): boolean {
    const done = this.#use((storage) => {
      if (text === undefined) storage.removeItem(key);
      else storage.setItem(key, text);
      return true;
    });
    return done ?? false;
  }

  /** The rest of each key that begins with the prefix. */
  keysAfter(prefix: string): string[] {
    const keys = this.#use(Object.keys) ?? [];
    return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  #use<Value>(use: (storage: Storage) => Value): Value | undefined {
    try {
      return use(this.#open());
    } catch {
      return undefined;
    }
  }
}

export const browserStore = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);

/** For work of which a tab reloads its own, and a new tab takes up the latest of any. */
export const TAB_THEN_BROWSER = [tabStore, browserStore];
