import type { MainModule, Player } from "../../../build/wasm/bin/sixfold_engine.js";
import type { Analysis } from "../net/protocol.gen.ts";
import { borrow, orThrow, type Setup } from "./engine.ts";
import type { Chances, Review } from "./game_review.ts";
import type { Network } from "./networks.ts";

/** A search stops at the first limit that it meets, or after a second if there is none. */
export type SearchLimits = Parameters<Player["search"]>[2];

/** Switches are on unless they are false. `variety` is in hundredths of a pawn. */
export type SearchOptions = Parameters<MainModule["createPlayer"]>[0];

/** The deepest search that can be asked for: it goes on until it is cancelled. */
export const UNBOUNDED_DEPTH = 100;

export interface GameRequest {
  setup: Setup;
  /** They lead from the set-up to the position in question. */
  actions: readonly string[];
}

export interface SearchRequest extends GameRequest {
  limits: SearchLimits;
  options?: SearchOptions;
}

export interface ReviewRequest extends GameRequest {
  /** For each position. */
  nodes?: number;
}

/**
 * Each task blocks until it is done. It throws what the engine refuses, with the error's code as its
 * name; that is `NETWORK_NEEDED` if `loadNetwork` must come first.
 */
export interface Engines {
  /** Remembers what it has found until the options change. */
  search(request: SearchRequest, onProgress?: (sofar: Analysis) => void): Analysis;
  chances(request: GameRequest): Chances;
  review(request: ReviewRequest, onProgress?: (sofar: Review) => void): Review;
  loadNetwork(network: Network): void;
}

export type Task = "search" | "chances" | "review";

/** A report of progress is the whole review so far, so there are few. */
const REVIEW_PROGRESS_MS = 200;

export async function loadEngines(compiled?: WebAssembly.Module): Promise<Engines> {
  const { default: createModule } = await import("../../../build/wasm/bin/sixfold_engine.js");
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (made: unknown) => void) =>
    compiled && WebAssembly.instantiate(compiled, imports).then(receive);
  const engines = await createModule(compiled && { instantiateWasm });
  let current: { options: string; player: Player } | undefined;
  return {
    search({ setup, actions, limits, options = {} }, onProgress) {
      const wanted = JSON.stringify(options);
      if (current?.options !== wanted) {
        const player = orThrow(engines.createPlayer(options));
        current?.player.delete();
        current = { options: wanted, player };
      }
      const tell = (text: string) => onProgress?.(JSON.parse(text));
      return JSON.parse(orThrow(current.player.search(setup, actions, limits, tell)));
    },

    chances: ({ setup, actions }) => JSON.parse(orThrow(engines.winChances(setup, actions))),

    review({ setup, actions, nodes }, onProgress) {
      const finished = borrow(engines.startReview(setup, actions, { nodes }), (review) => {
        let toldAt = Number.NEGATIVE_INFINITY;
        while (review.advance()) {
          if (!onProgress || performance.now() - toldAt < REVIEW_PROGRESS_MS) continue;
          onProgress(JSON.parse(review.json()));
          toldAt = performance.now();
        }
        return review.json();
      });
      return JSON.parse(orThrow(finished));
    },

    loadNetwork: ({ name, file }) => orThrow(engines.loadNetwork(name, file)),
  };
}
