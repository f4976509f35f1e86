import { useEffect, useState } from "preact/hooks";
import type { Setup } from "../engine/engine.ts";
import { reviewGame, type Verdict } from "../engine/review.ts";
import { causeOf } from "../net/api.ts";

export interface GameReview {
  /** One for each position so far, by the number of steps played. */
  verdicts: readonly Verdict[];
  busy: boolean;
  failure?: string;
}

const NONE: readonly Verdict[] = [];

/** Has the browser's engine go through a game, for as long as `actions` is given. */
export function useGameReview(setup: Setup, actions: readonly string[] | undefined): GameReview {
  const [state, setState] = useState<GameReview & { key?: string }>();
  const key = actions && JSON.stringify([setup, actions]);
  useEffect(() => {
    // A finished review is kept, for whoever closes it and opens it again.
    if (!actions || (state && state.key === key && !state.busy && !state.failure)) return;
    const abort = new AbortController();
    const { signal } = abort;
    const show = (review: GameReview) => signal.aborted || setState({ ...review, key });
    const onProgress = (sofar: Verdict[]) => show({ verdicts: [...sofar], busy: true });
    reviewGame(setup, actions, { signal, onProgress }).then(
      (verdicts) => show({ verdicts, busy: false }),
      (error) => show({ verdicts: NONE, busy: false, failure: causeOf(error) }),
    );
    return () => abort.abort();
  }, [key]);
  return key && state?.key === key ? state : { verdicts: NONE, busy: !!key };
}
