import type { Network } from "./networks.ts";
import { type Engines, loadEngines, type Task } from "./search.ts";

export interface WorkerRequest<Name extends Task = Task> {
  compiled: WebAssembly.Module;
  task: Name;
  request: Parameters<Engines[Name]>[0];
  /** Sent only after the engines have asked for it. */
  network?: Network;
}

export type WorkerMessage<Result = unknown> =
  { type: "progress" | "done"; result: Result } | { type: "failed"; name: string; message: string };

const tell = (message: WorkerMessage) => postMessage(message);
let loading: Promise<Engines> | undefined;

addEventListener("message", async ({ data }: MessageEvent<WorkerRequest>) => {
  try {
    loading ??= loadEngines(data.compiled);
    const engines = await loading;
    if (data.network) engines.loadNetwork(data.network);
    const onProgress = (result: unknown) => tell({ type: "progress", result });
    tell({ type: "done", result: engines[data.task](data.request as never, onProgress) });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    tell({ type: "failed", name, message });
  }
});
