import type { Analysis } from "../net/protocol.gen.ts";
import { loadSearch, type SearchRequest } from "./search.ts";

export type WorkerMessage =
  | { type: "progress" | "done"; analysis: Analysis }
  | { type: "failed"; name: string; message: string };

const tell = (message: WorkerMessage) => postMessage(message);
const loading = loadSearch();

addEventListener("message", async ({ data }: MessageEvent<SearchRequest>) => {
  try {
    const search = await loading;
    const analysis = search(data, (sofar) => tell({ type: "progress", analysis: sofar }));
    tell({ type: "done", analysis });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    tell({ type: "failed", name, message });
  }
});
