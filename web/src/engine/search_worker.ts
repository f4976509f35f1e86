import type { Analysis } from "../net/protocol.gen.ts";
import { loadSearch, type Search, type SearchRequest } from "./search.ts";

export interface WorkerRequest {
  compiled: WebAssembly.Module;
  request: SearchRequest;
}

export type WorkerMessage =
  | { type: "progress" | "done"; analysis: Analysis }
  | { type: "failed"; name: string; message: string };

const tell = (message: WorkerMessage) => postMessage(message);
let loading: Promise<Search> | undefined;

addEventListener("message", async ({ data }: MessageEvent<WorkerRequest>) => {
  try {
    loading ??= loadSearch(data.compiled);
    const search = await loading;
    const analysis = search(data.request, (sofar) => tell({ type: "progress", analysis: sofar }));
    tell({ type: "done", analysis });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    tell({ type: "failed", name, message });
  }
});
