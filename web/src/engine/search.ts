import type { MainModule, Player } from "../../../build/wasm/bin/sixfold_engine.js";
import type { Analysis } from "../net/protocol.gen.ts";
import { orThrow, type Setup } from "./engine.ts";

/** A search stops at the first limit that it meets, or after a second if there is none. */
export type SearchLimits = Parameters<Player["search"]>[2];

/** Switches are on unless they are false. `variety` is in hundredths of a pawn. */
export type SearchOptions = Parameters<MainModule["createPlayer"]>[0];

/** The deepest search that can be asked for: it goes on until it is cancelled. */
export const UNBOUNDED_DEPTH = 100;

export interface SearchRequest {
  setup: Setup;
  /** They lead from the set-up to the position to search. */
  actions: readonly string[];
  limits: SearchLimits;
  options?: SearchOptions;
}

/** Blocks until it is done. Throws what the engine refuses, with the error's code as its name. */
export type Search = (request: SearchRequest, onProgress?: (sofar: Analysis) => void) => Analysis;

/** Loads the engines. The function remembers what it has found until the options change. */
export async function loadSearch(compiled?: WebAssembly.Module): Promise<Search> {
  const { default: createModule } = await import("../../../build/wasm/bin/sixfold_engine.js");
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (made: unknown) => void) =>
    compiled && WebAssembly.instantiate(compiled, imports).then(receive);
  const engines = await createModule(compiled && { instantiateWasm });
  let current: { options: string; player: Player } | undefined;
  return ({ setup, actions, limits, options = {} }, onProgress) => {
    const wanted = JSON.stringify(options);
    if (current?.options !== wanted) {
      const player = orThrow(engines.createPlayer(options));
      current?.player.delete();
      current = { options: wanted, player };
    }
    const tell = (text: string) => onProgress?.(JSON.parse(text));
    return JSON.parse(orThrow(current.player.search(setup, actions, limits, tell)));
  };
}
