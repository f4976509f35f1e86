import { signal } from "@preact/signals";
import { once } from "../../../engine/once.ts";
import { causeOf } from "../../../net/api.ts";
import { randomId } from "../../../random_id.ts";
import { type Entry, leftEntries, note, removeEntry } from "./journal.ts";
import { inOrder, type Study, type StudyGame } from "./study.ts";
import { changedGames, changedStudy, combined, type StudyChange } from "./study_change.ts";
import { readGames, readStudies, writeChange } from "./study_database.ts";

/** A study has changed in the database, other than as this page asked. */
type Watcher = (study: string, keptTwice: boolean) => void;

const FEW_GAMES = 10;

const askToPersist = once(async () => navigator.storage?.persist().catch(() => false));

function storageFault(error: unknown): string {
  const full = error instanceof Error && error.name === "QuotaExceededError";
  return full
    ? "the browser's storage is full"
    : `the browser's storage failed (${causeOf(error)})`;
}

function changedList(studies: readonly Study[], change: StudyChange): Study[] {
  const stored = studies.find(({ id }) => id === change.study.id);
  const changed = changedStudy(stored, change);
  const others = studies.filter((study) => study !== stored);
  return (changed ? [changed, ...others] : others).sort((a, b) => b.updated - a.updated);
}

/**
 * The browser's studies. A change shows at once, and waits here until the database has taken it,
 * so one that it refuses is still there to be downloaded or tried again.
 */
export class Library {
  /** Tells this page's changes from those of other tabs, and of this tab before a reload. */
  readonly page = randomId();
  /** The last changed first. */
  readonly studies = signal<readonly Study[]>([]);
  /** Why the database refused the latest changes to a study, by its id. */
  readonly unsaved = signal<ReadonlyMap<string, string>>(new Map());
  /** Why studies may be missing. */
  readonly unreadable = signal<string>();

  readonly #waiting = new Map<string, Entry>();
  readonly #watchers = new Set<Watcher>();
  readonly #tabs = new BroadcastChannel("sixfold.studies");
  /** Reads and writes take turns, so that a change is always either waiting or in what was read. */
  #turn: Promise<unknown> = Promise.resolve();
  #nextFlush: Promise<void> | undefined;

  constructor() {
    this.#tabs.onmessage = ({ data }) => void this.#tell(data, false);
  }

  /** Whether closing the page now would lose a change. */
  get atRisk(): boolean {
    return [...this.#waiting.values()].some(({ safe }) => !safe);
  }

  /** Stores what closed pages left unfinished, and lists the studies. */
  async load(): Promise<void> {
    for (const entry of leftEntries()) {
      if (!this.#waiting.has(entry.key)) this.#waiting.set(entry.key, entry);
    }
    await this.flush();
    await this.#list();
  }

  games(study: string): Promise<StudyGame[]> {
    return this.#inTurn(async () => {
      const stored = inOrder(await this.#read(() => readGames(study)));
      return this.#changes()
        .filter((change) => change.study.id === study)
        .reduce(changedGames, stored);
    });
  }

  /** Resolves once the database has taken the change, or `unsaved` says why it has not. */
  save(change: StudyChange): Promise<void> {
    const key = `${this.page}.${change.study.id}`;
    const earlier = this.#waiting.get(key);
    this.#waiting.set(key, note(key, combined(earlier?.change, change), earlier));
    this.studies.value = changedList(this.studies.peek(), change);
    return this.flush();
  }

  /** Tries to store all that waits. */
  flush(): Promise<void> {
    this.#nextFlush ??= this.#inTurn(async () => {
      this.#nextFlush = undefined;
      const unsaved = new Map<string, string>();
      // A deletion may make room for the rest.
      const entries = [...this.#waiting.values()];
      const deletions = entries.filter(({ change }) => change.deleted);
      for (const entry of new Set([...deletions, ...entries])) {
        await this.#write(entry).catch((error) => {
          unsaved.set(entry.change.study.id, storageFault(error));
        });
      }
      if (unsaved.size + this.unsaved.peek().size > 0) this.unsaved.value = unsaved;
    });
    return this.#nextFlush;
  }

  /** Calls `watcher` until the result is called. */
  watch(watcher: Watcher): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  async #write(entry: Entry): Promise<void> {
    const { id } = entry.change.study;
    if (!this.#waiting.has(entry.key)) return;
    const keptTwice = await writeChange(entry.change);
    for (const other of this.#waiting.values()) {
      const outdated = entry.change.deleted && other.change.study.id === id;
      if (other !== entry && !(outdated && other.key !== entry.key)) continue;
      this.#waiting.delete(other.key);
      removeEntry(other);
    }
    this.#tabs.postMessage(id);
    // Browsers clear the storage of sites that have not asked. Firefox asks the user in turn, so
    // this waits for a study that someone has named or filled.
    if (entry.change.renamed || entry.change.study.size > FEW_GAMES) void askToPersist();
    if (keptTwice) void this.#tell(id, true);
  }

  async #tell(study: string, keptTwice: boolean): Promise<void> {
    await this.#list();
    for (const watcher of this.#watchers) watcher(study, keptTwice);
  }

  #list(): Promise<void> {
    return this.#inTurn(async () => {
      const stored = (await this.#read(readStudies)).sort((a, b) => b.updated - a.updated);
      this.studies.value = this.#changes().reduce(changedList, stored);
    });
  }

  #changes(): StudyChange[] {
    return [...this.#waiting.values()].map(({ change }) => change);
  }

  async #read<Item>(read: () => Promise<Item[]>): Promise<Item[]> {
    try {
      return await read();
    } catch (error) {
      this.unreadable.value = storageFault(error);
      return [];
    }
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => undefined);
    return done;
  }
}
