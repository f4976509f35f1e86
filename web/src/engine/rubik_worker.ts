import type { Solver } from "../../../build/wasm/bin/sixfold_studio.js";
import { orThrow } from "./engine.ts";
import { type Cube, loadRubik, type Stage } from "./rubik.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface SolveRequest {
  job: "solve" | "shorten";
  cube: Cube;
  /** Those that are done, or the solution to beat. */
  stages: Stage[];
  /** The solver cannot wait for storage, but a worker can read a Blob when it is asked for. */
  tables: Map<string, Blob>;
}

export interface Progress {
  step: string;
  /** From 0 to 1. */
  done: number;
}

export interface Solution {
  stages: Stage[];
  /** With the tables ready. */
  timeMs: number;
}

export type SolveMessage =
  | { type: "progress"; progress: Progress }
  | { type: "table"; name: string; bytes: ArrayBuffer }
  | { type: "solved"; solution: Solution }
  | { type: "failed"; message: string };

const PROGRESS_MS = 50;

const tell = (message: SolveMessage, ...transfer: ArrayBuffer[]) =>
  postMessage(message, { transfer });
let solver: Solver | undefined;
let toldAt = 0;

function onProgress(step: string, done: number): void {
  if (performance.now() - toldAt < PROGRESS_MS) return;
  toldAt = performance.now();
  tell({ type: "progress", progress: { step, done } });
}

function read(table: Blob | undefined): Uint8Array | undefined {
  try {
    return table && new Uint8Array(new FileReaderSync().readAsArrayBuffer(table));
  } catch {
    // The browser has evicted it, so it is built again.
    return undefined;
  }
}

addEventListener("message", async ({ data }: MessageEvent<SolveRequest>) => {
  try {
    const rubik = await loadRubik();
    solver ??= new rubik.Solver({
      load: (name) => read(data.tables.get(name)),
      save: (name, { buffer }) => tell({ type: "table", name, bytes: buffer }, buffer),
    });
    const { size } = data.cube;
    if (data.job === "solve") solver.prepare(size, onProgress);
    else solver.prepareShorter(size, (_, done) => onProgress("preparing a deeper search", done));
    const startMs = performance.now();
    const stages = orThrow(solver[data.job](data.cube, data.stages, onProgress));
    tell({ type: "solved", solution: { stages, timeMs: performance.now() - startMs } });
  } catch (error) {
    tell({ type: "failed", message: error instanceof Error ? error.message : String(error) });
  }
});
