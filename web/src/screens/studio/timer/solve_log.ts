import { signal } from "@preact/signals";
import { browserStore } from "../../../storage.ts";
import { PENALTIES, type Puzzle, type Solve } from "./solve.ts";

/** The digit is the version of the stored form. A key for each solve keeps tabs from clashing. */
const PREFIX = "sixfold.solve.1.";
const LAST_DATE_MS = 8.64e15;

/** What is not a solve is left alone, for it may be a newer client's. */
function load(id: string): Solve[] {
  const solve: Solve | undefined = browserStore.read(PREFIX + id, JSON.parse);
  if (!solve || typeof solve.onScreen !== "boolean" || !PENALTIES.includes(solve.penalty))
    return [];
  const numbers = [solve.size, solve.seed, solve.length, solve.at, solve.timeMs];
  const fits = (number: number) => Number.isInteger(number) && number >= 0 && number < LAST_DATE_MS;
  return numbers.every(fits) ? [{ ...solve, id }] : [];
}

function inOrder(solves: Solve[]): Solve[] {
  return solves.sort((one, other) => one.at - other.at);
}

/** Every solve that was timed in this browser. */
export class SolveLog {
  /** Oldest first. */
  readonly all = signal<Solve[]>([]);
  /** The solves that the browser refused to store, which last only as long as this object. */
  readonly unsaved = signal<Solve[]>([]);
  readonly #disposed = new AbortController();

  constructor() {
    this.#loadAll();
    const follow = ({ key }: StorageEvent) => {
      if (!key) this.#loadAll();
      else if (key.startsWith(PREFIX)) this.#refresh(key.slice(PREFIX.length));
    };
    globalThis.addEventListener?.("storage", follow, { signal: this.#disposed.signal });
  }

  of({ size, onScreen }: Puzzle): Solve[] {
    return this.all.value.filter((solve) => solve.size === size && solve.onScreen === onScreen);
  }

  /** Adds the solve, or replaces the one with its id. */
  put(solve: Solve): void {
    const { id, ...fields } = solve;
    const saved = browserStore.set(PREFIX + id, JSON.stringify(fields));
    this.#refresh(id, saved ? [] : [solve]);
  }

  remove({ id }: Solve): void {
    browserStore.set(PREFIX + id, undefined);
    this.#refresh(id);
  }

  dispose(): void {
    this.#disposed.abort();
  }

  #loadAll(): void {
    const unsaved = this.unsaved.peek();
    const ids = browserStore.keysAfter(PREFIX).filter((id) => !unsaved.some((it) => it.id === id));
    this.all.value = inOrder([...ids.flatMap(load), ...unsaved]);
  }

  #refresh(id: string, unsaved: Solve[] = []): void {
    const others = (solves: Solve[]) => solves.filter((solve) => solve.id !== id);
    this.unsaved.value = [...others(this.unsaved.peek()), ...unsaved];
    const latest = unsaved.length > 0 ? unsaved : load(id);
    this.all.value = inOrder([...others(this.all.peek()), ...latest]);
  }
}
