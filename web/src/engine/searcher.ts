import type { Analysis } from "../net/protocol.gen.ts";
import type { Chances, Review } from "./game_review.ts";
import { requireLateModules } from "./late_modules.ts";
import {
  downloadNetwork,
  forgetNetworks,
  NETWORK_FAILED,
  NETWORK_NEEDED,
  type Network,
  type NetworkName,
} from "./networks.ts";
import { once } from "./once.ts";
import type { Engines, GameRequest, ReviewRequest, SearchRequest, Task } from "./search.ts";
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

/** The engines, in a worker that starts with the first task. One task runs at a time. */
export class Searcher {
  #worker: Worker | undefined;
  /** Settles the task that runs with what it has found so far. */
  #cutShort: (() => void) | undefined;

  /**
   * Cancels any other task. `onProgress` hears of each finished depth. Resolves with nothing if it
   * is cancelled before the first, and rejects if the engine refuses or cannot be loaded.
   */
  search(
    request: SearchRequest,
    onProgress?: (sofar: Analysis) => void,
  ): Promise<Analysis | undefined> {
    return this.#run("search", request, onProgress);
  }

  /** Every side's chance to win. Like `search`, but done in a few milliseconds. */
  chances(request: GameRequest): Promise<Chances | undefined> {
    return this.#run("chances", request);
  }

  /** Like `search`, for each position of the game. */
  review(
    request: ReviewRequest,
    onProgress?: (sofar: Review) => void,
  ): Promise<Review | undefined> {
    return this.#run("review", request, onProgress);
  }

  async #run<Name extends Task, Result = ReturnType<Engines[Name]>>(
    task: Name,
    request: WorkerRequest<Name>["request"],
    onProgress?: (sofar: Result) => void,
  ): Promise<Result | undefined> {
    requireLateModules();
    this.cancel();
    this.#worker ??= new Worker(new URL("./search_worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      let latest: Result | undefined;
      const fail = ({ name, message }: { name: string; message: string }) => {
        if (this.#worker !== worker) return;
        reject(Object.assign(new Error(message), { name }));
        this.dispose();
      };
      const notLoaded = () =>
        fail({ name: "engine-failed", message: "the engine could not be loaded" });
      const send = (network?: Network) =>
        compile()
          .then((compiled) => {
            worker.postMessage({ compiled, task, request, network } satisfies WorkerRequest<Name>);
          })
          .catch(notLoaded);
      let canDoWithout = false;
      // Without its network, chess is still played and analysed, by the hand-written evaluation.
      const sendWithout = () => {
        const { options, limits } = request as SearchRequest;
        request = {
          ...request,
          options: { ...options, evaluation: "classical" },
          limits: { ...limits, offline: true },
        };
        return send();
      };
      const supply = async (name: NetworkName) => {
        canDoWithout = name === "chess" && task === "search";
        if (!canDoWithout) return downloadNetwork(name).whole.then(send, fail);
        const network = await downloadNetwork(name).timely();
        return network ? send(network) : sendWithout();
      };
      this.#cutShort = () => resolve(latest);
      worker.onerror = notLoaded;
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage<Result>>) => {
        if (data.type === "failed") {
          if (data.name === NETWORK_NEEDED) return supply(data.message as NetworkName);
          if (data.name !== NETWORK_FAILED) return fail(data);
          forgetNetworks();
          return canDoWithout ? sendWithout() : fail(data);
        }
        latest = data.result;
        if (data.type === "progress") return onProgress?.(latest);
        this.#cutShort = undefined;
        resolve(latest);
      };
      void send();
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
