import type { Cube, Stage } from "./rubik.ts";
import { keepTable, keptTables } from "./rubik_tables.ts";
import type { Progress, Solution, SolveMessage, SolveRequest } from "./rubik_worker.ts";

/**
 * The Rubik solver, in a worker that starts with the first cube and keeps its tables. Each request
 * cancels any other, and resolves with nothing if it is cancelled itself.
 */
export class RubikSolver {
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;

  /** Finishes the stages that are `done`. */
  solve(cube: Cube, done: Stage[], onProgress: (progress: Progress) => void) {
    return this.#ask({ job: "solve", cube, stages: done }, onProgress);
  }

  /** A solution with fewer moves than `known`, or else that one. It takes seconds. */
  shorten(cube: Cube, known: Stage[], onProgress: (progress: Progress) => void) {
    return this.#ask({ job: "shorten", cube, stages: known }, onProgress);
  }

  /** A busy worker reads no messages, so it is ended. Its finished tables are kept. */
  cancel(): void {
    if (this.#abandon) this.dispose();
  }

  dispose(): void {
    this.#abandon?.();
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = this.#abandon = undefined;
  }

  #ask(request: Omit<SolveRequest, "tables">, onProgress: (progress: Progress) => void) {
    this.cancel();
    this.#worker ??= new Worker(new URL("./rubik_worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise<Solution | undefined>((resolve, reject) => {
      const fail = (message: string) => {
        reject(new Error(message));
        this.dispose();
      };
      this.#abandon = () => resolve(undefined);
      worker.onerror = () => fail("the solver could not be loaded");
      worker.onmessage = ({ data }: MessageEvent<SolveMessage>) => {
        if (data.type === "progress") return onProgress(data.progress);
        // The page stores them, since a busy worker could not finish a write before it is ended.
        if (data.type === "table") return keepTable(data.name, data.bytes);
        if (data.type === "failed") return fail(data.message);
        this.#abandon = undefined;
        resolve(data.solution);
      };
      void keptTables().then((tables) =>
        worker.postMessage({ ...request, tables } satisfies SolveRequest),
      );
    });
  }
}
