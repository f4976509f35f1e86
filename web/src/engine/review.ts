import { loadEngine, orThrow, type Setup } from "./engine.ts";
import type { SearchLimits } from "./search.ts";
import { Searcher } from "./searcher.ts";
import { DRAWN, finalVerdict, judge, searchedVerdict, type Verdict } from "./verdict.ts";

export type { Judgement, Verdict } from "./verdict.ts";

/** Nodes and not time, so that a game gets the same marks on every machine. */
const USUAL_LIMITS: SearchLimits = { nodes: 100_000 };

export interface ReviewOptions {
  signal?: AbortSignal;
  /** For each position. */
  limits?: SearchLimits;
  onProgress?: (sofar: Verdict[]) => void;
}

/**
 * A verdict on each position of a chess game, by the number of steps that lead to it. A ruling
 * repeats the verdict before it. If it is aborted, it resolves with what it has.
 */
export async function reviewGame(
  setup: Setup,
  actions: readonly string[],
  { signal, limits = USUAL_LIMITS, onProgress }: ReviewOptions = {},
): Promise<Verdict[]> {
  const game = orThrow((await loadEngine()).start(setup));
  const searcher = new Searcher();
  const stop = () => searcher.dispose();
  signal?.addEventListener("abort", stop);

  const isMove = (action?: string) => {
    if (action === undefined) return false;
    const { ruling } = orThrow(game.play(action));
    game.undo();
    return !ruling;
  };

  const weigh = async (steps: number) => {
    const outcome = game.outcome();
    if (outcome) return finalVerdict(outcome);
    // A search would play on from a draw that is there to claim, as the players did not.
    if (game.claim() && !isMove(actions[steps])) return DRAWN;
    const analysis = await searcher.search({ setup, actions: actions.slice(0, steps), limits });
    return analysis && searchedVerdict(analysis, game.turn());
  };

  const verdicts: Verdict[] = [];
  try {
    for (let steps = 0; steps <= actions.length && !signal?.aborted; steps++) {
      const action = actions[steps - 1];
      const step = action === undefined ? undefined : orThrow(game.play(action));
      const before = verdicts.at(-1);
      const verdict = step?.ruling ? before : await weigh(steps);
      if (!verdict || signal?.aborted) break;
      verdicts.push({ ...verdict, judgement: step && before && judge(step, before, verdict) });
      onProgress?.([...verdicts]);
    }
    return verdicts;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
    game.delete();
  }
}
