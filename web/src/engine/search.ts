import type { Player } from "../../../build/wasm/bin/sixfold_engine.js";
import type { Analysis } from "../net/protocol.gen.ts";
import { orThrow, type Setup } from "./engine.ts";

/** A search stops at the first limit that it meets, or after a second if there is none. */
export type SearchLimits = Parameters<Player["search"]>[2];

export interface SearchRequest {
  setup: Setup;
  /** They lead from the set-up to the position to search. */
  actions: readonly string[];
  limits: SearchLimits;
}

/** Blocks until it is done. Throws what the engine refuses, with the error's code as its name. */
export type Search = (request: SearchRequest, onProgress?: (sofar: Analysis) => void) => Analysis;

/** Loads the engines. The function remembers what its earlier searches found. */
export async function loadSearch(): Promise<Search> {
  const { default: createModule } = await import("../../../build/wasm/bin/sixfold_engine.js");
  const player = new (await createModule()).Player();
  return ({ setup, actions, limits }, onProgress) => {
    const report = player.search(setup, actions, limits, (text) => onProgress?.(JSON.parse(text)));
    return JSON.parse(orThrow(report));
  };
}
