import { useEffect, useState } from "preact/hooks";
import type { Setup } from "../engine/engine.ts";
import type { Snapshot } from "../engine/replay.ts";
import { Searcher } from "../engine/searcher.ts";
import { causeOf } from "../net/api.ts";
import type { Analysis } from "../net/protocol.gen.ts";
import { useOwned } from "../ui/owned.ts";
import { searchSettings } from "./search_settings.tsx";

/** Someone who steps quickly through a game starts no search of the positions between. */
const SETTLING_MS = 150;

export interface LiveSearch {
  /** The deepest result so far, and only ever about the position that was asked about. */
  analysis?: Analysis;
  busy: boolean;
  failure?: string;
}

/** A position, with the way that leads to it. */
export interface Subject {
  setup: Setup;
  actions: readonly string[];
  at: Snapshot;
}

/** Has the browser's engine analyse a position, and start again whenever that changes. */
export function useLiveSearch({ setup, actions, at }: Subject, wanted = true): LiveSearch {
  const searcher = useOwned(() => (wanted ? new Searcher() : undefined), [wanted]);
  const [state, setState] = useState<LiveSearch & { key?: string }>({ busy: false });
  const settings = searchSettings.value;
  const searching = wanted && at.legal.length > 0;
  const key = JSON.stringify([setup, actions, settings]);

  useEffect(() => {
    if (!searcher || !searching) return;
    let current = true;
    const show = (found: LiveSearch) => current && setState({ ...found, key });
    const search = () =>
      searcher
        .search({ setup, actions, ...settings }, (analysis) => show({ analysis, busy: true }))
        .then(
          (analysis) => show({ analysis, busy: false }),
          (error) => show({ failure: causeOf(error), busy: false }),
        );
    const timer = setTimeout(search, SETTLING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
      searcher.cancel();
    };
  }, [searcher, searching, key]);

  return searching && state.key === key ? state : { busy: searching };
}
