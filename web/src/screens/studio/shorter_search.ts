import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { allMoves, type Cube, type Rubik, type Stage } from "../../engine/rubik.ts";
import type { RubikSolver } from "../../engine/rubik_solver.ts";
import type { Progress } from "../../engine/rubik_worker.ts";
import { type Line, type Script, sameCube } from "./line.ts";

export type Shortener = Pick<RubikSolver, "shorten" | "dispose">;

/** A cube, and a solution of it. */
export type Found = Pick<Script, "start" | "stages">;

/** What earlier searches came to. */
export interface Earlier {
  found?: Found;
  stopped?: Cube;
}

/** What there is to say of a shorter solution than the line's. */
export type Shorter =
  | { state: "searching"; progress: Progress }
  | { state: "offered"; stages: Stage[]; moves: number }
  | { state: "stopped" | "failed" | "shortest" };

/**
 * Looks for a shorter solution whenever the line has a quick one, whether it has just been found or
 * has come back by Undo or a reload. It never changes the line.
 */
export class ShorterSearch {
  /** The last search's result, which outlives its line. */
  readonly found;
  /** The cube whose search was stopped last. It is not begun again unasked. */
  readonly stopped;
  #searched: Cube | undefined;
  readonly #rubik: Rubik;
  /** Not the studio's own solver, so that ending this search costs a first solution no time. */
  readonly #solver: Shortener;
  readonly #script: ReadonlySignal<Script | undefined>;
  readonly #onOffer: (moves: number) => void;
  readonly #search = signal<Shorter>();
  readonly #unwatch: () => void;

  constructor(
    rubik: Rubik,
    line: ReadonlySignal<Line>,
    solver: Shortener,
    onOffer: (moves: number) => void,
    { found, stopped }: Earlier = {},
  ) {
    this.#rubik = rubik;
    this.#solver = solver;
    this.#onOffer = onOffer;
    this.found = signal(found);
    this.stopped = signal(stopped);
    // Stepping keeps the very same script.
    this.#script = computed(() => line.value.script);
    this.#unwatch = effect(() => {
      void this.#script.value;
      untracked(() => void this.#follow());
    });
  }

  get value(): Shorter | undefined {
    const script = this.#script.value;
    const stages = script && this.#foundFor(script);
    if (!stages) return this.#search.value;
    const moves = allMoves(stages).length;
    const shorter = moves < allMoves(script.stages).length;
    return shorter ? { state: "offered", stages, moves } : { state: "shortest" };
  }

  start(): Promise<void> {
    this.stopped.value = undefined;
    return this.#follow();
  }

  /** Brings the search in line with the script. */
  async #follow(): Promise<void> {
    const script = this.#script.value;
    if (!script?.solves || this.#foundFor(script)) return this.#end(undefined);
    const { start, stages } = script;
    if (!this.#rubik.canShorten(start.size, stages)) return this.#end(undefined);
    if (this.#searched && sameCube(this.#searched, start)) return;
    const stopped = this.stopped.value;
    if (stopped && sameCube(stopped, start)) return this.#end({ state: "stopped" });
    this.#end(undefined);
    this.#searched = start;
    const onProgress = (progress: Progress) => {
      this.#search.value = { state: "searching", progress };
    };
    onProgress({ step: "looking for a shorter solution", done: 0 });
    try {
      const solution = await this.#solver.shorten(start, stages, onProgress);
      if (!solution) return;
      this.found.value = { start, stages: solution.stages };
      this.#end(undefined);
      if (this.value?.state === "offered") this.#onOffer(this.value.moves);
    } catch {
      this.#end({ state: "failed" });
    }
  }

  stop(): void {
    this.stopped.value = this.#searched;
    this.#end({ state: "stopped" });
  }

  dispose(): void {
    this.#unwatch();
    this.#solver.dispose();
  }

  #foundFor({ start, solves }: Script): Stage[] | undefined {
    const found = this.found.value;
    return solves && found && sameCube(found.start, start) ? found.stages : undefined;
  }

  /** Frees the worker, whose tables are large. */
  #end(search: Shorter | undefined): void {
    this.#solver.dispose();
    this.#searched = undefined;
    this.#search.value = search;
  }
}
