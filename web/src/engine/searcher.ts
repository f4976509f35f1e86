import type { Analysis } from "../net/protocol.gen.ts";
import { requireLateModules } from "./late_modules.ts";
import { once } from "./once.ts";
import type { SearchRequest } from "./search.ts";
import type { WorkerMessage, WorkerRequest } from "./search_worker.ts";

/** Compiled once for all workers, since each cancelled search costs one. */
const compile = once(async () => {
  requireLateModules();
  const address = new URL("../../../build/wasm/bin/sixfold_engine.wasm", import.meta.url);
  return WebAssembly.compileStreaming(fetch(address));
});

/** Fetches the engines ahead of a first search, which tries again if this fails. */
export function preloadEngines(): void {
  compile().catch(() => {});
}

/** The engines, in a worker that starts with the first search. One search runs at a time. */
export class Searcher {
  #worker: Worker | undefined;
  /** Settles the search that runs with what it has found so far. */
  #cutShort: (() => void) | undefined;

  /**
   * Cancels any other search. `onProgress` hears of each finished depth. Resolves with nothing if
   * it is cancelled before the first, and rejects if the engine refuses or cannot be loaded.
   */
  async search(
    request: SearchRequest,
    onProgress?: (sofar: Analysis) => void,
  ): Promise<Analysis | undefined> {
    requireLateModules();
    this.cancel();
    this.#worker ??= new Worker(new URL("./search_worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      let latest: Analysis | undefined;
      const fail = (name: string, message: string) => {
        reject(Object.assign(new Error(message), { name }));
        this.dispose();
      };
      this.#cutShort = () => resolve(latest);
      const notLoaded = () => {
        if (this.#worker === worker) fail("engine-failed", "the engine could not be loaded");
      };
      worker.onerror = notLoaded;
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if (data.type === "failed") return fail(data.name, data.message);
        latest = data.analysis;
        if (data.type === "progress") return onProgress?.(latest);
        this.#cutShort = undefined;
        resolve(latest);
      };
      compile()
        .then((compiled) => worker.postMessage({ compiled, request } satisfies WorkerRequest))
        .catch(notLoaded);
    });
  }

  /** A searching worker reads no messages, and shares no memory with the page: it must be ended. */
  cancel(): void {
    if (this.#cutShort) this.dispose();
  }

  /** Frees the worker's memory. Another search starts a new one. */
  dispose(): void {
    if (this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#cutShort?.();
    this.#worker = this.#cutShort = undefined;
  }
}
