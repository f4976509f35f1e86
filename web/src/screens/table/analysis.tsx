import { useSignal } from "@preact/signals";
import { ChartLine } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Searcher } from "../../engine/searcher.ts";
import { causeOf } from "../../net/api.ts";
import type { Analysis } from "../../net/protocol.gen.ts";
import type { Play } from "../../table/play.ts";
import { useOwned } from "../../ui/owned.ts";
import { AdviceCard } from "./advice_card.tsx";

const LIMITS = { timeMs: 5000, lines: 3 };
/** Someone who steps quickly through a game starts no search of the positions between. */
const SETTLING_MS = 200;

export function AnalyseButton({ play }: { play: Play }) {
  if (play.table.value.status === "playing" || play.analysing.value) return null;
  const open = () => {
    const { legal, steps } = play.shown.value;
    if (legal.length === 0) play.review(steps - 1);
    play.analysing.value = true;
  };
  return (
    <button type="button" class="button" onClick={open}>
      <ChartLine /> Analyse
    </button>
  );
}

function Analyser({ play }: { play: Play }) {
  const searcher = useOwned(() => new Searcher());
  const state = useSignal<{ busy?: true; failure?: string }>({});
  const at = play.shown.value;
  const over = at.legal.length === 0;

  useEffect(() => {
    state.value = over ? {} : { busy: true };
    if (!searcher || over) return;
    let current = true;
    const show = (analysis: Analysis | undefined) => {
      if (current && analysis) play.advice.value = { analysis, at };
    };
    const search = async () => {
      const { created, steps } = play.table.peek();
      const actions = steps.slice(0, at.steps).map(({ action }) => action);
      const failure = await searcher
        .search({ setup: created, actions, limits: LIMITS }, show)
        .then((analysis) => void show(analysis), causeOf);
      if (current) state.value = { failure };
    };
    const timer = setTimeout(search, SETTLING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
      searcher.cancel();
    };
  }, [searcher, at.steps]);

  const close = () => {
    play.analysing.value = false;
  };
  const { busy, failure } = state.value;
  const idle = over ? "The game is over here. Step back to analyse." : "Starting the engine…";
  return (
    <AdviceCard play={play} title="Analysis" busy={busy} onClose={close}>
      <p class={`sentence ${failure ? "loss" : "muted"}`} role="status">
        {failure ?? idle}
      </p>
    </AdviceCard>
  );
}

/** The browser's own engine, on whichever position of a finished game the boards show. */
export function AnalysisCard({ play }: { play: Play }) {
  return play.analysing.value ? <Analyser play={play} /> : null;
}
