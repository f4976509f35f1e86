import "./timer.css";
import { ArrowLeft, Shuffle, X } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Net } from "../../../boards/rubik/net.tsx";
import { singlePress } from "../../../boards/single_press.ts";
import type { Rubik } from "../../../engine/rubik.ts";
import { announce } from "../../../ui/announce.tsx";
import { Checkbox } from "../../../ui/form.tsx";
import { Loading } from "../../../ui/message.tsx";
import { useOwned } from "../../../ui/owned.ts";
import { Segmented } from "../../../ui/segmented.tsx";
import { useWakeLock } from "../../broadcast/use_wake_lock.ts";
import { CubeStage } from "../cube_stage.tsx";
import { inspection } from "../preferences.ts";
import { SizeSelect } from "../size_select.tsx";
import { TurnCard } from "../turn_card.tsx";
import { Readout } from "./readout.tsx";
import { scrambleText } from "./scramble.ts";
import { formatResult, resultOf } from "./solve.ts";
import { SolvesCard } from "./solves_card.tsx";
import { StatisticsCard } from "./statistics_card.tsx";
import type { Stopwatch } from "./stopwatch.ts";
import { Timer } from "./timer.ts";
import { TimerPad } from "./timer_pad.tsx";
import { useTimerInput } from "./use_timer_input.ts";

const CUBES = [
  [false, "Real cube"],
  [true, "On screen"],
] as const;

function useSpokenPhase(watch: Stopwatch): void {
  useEffect(() => {
    if (watch.phase === "inspecting") announce("Inspecting");
    if (watch.phase === "ready") announce("Ready");
    if (watch.phase === "stopped") announce(formatResult(resultOf(watch)));
  }, [watch]);
}

function Head({ timer }: { timer: Timer }) {
  const { size, onScreen } = timer.task.value;
  return (
    <header class="studio-head">
      <h1>Cube timer</h1>
      <fieldset class="row" disabled={timer.underWay}>
        <SizeSelect rubik={timer.rubik} size={size} onChange={(to) => timer.choose({ size: to })} />
        <Segmented
          label="Cube"
          options={CUBES}
          value={onScreen}
          onChange={(to) => timer.choose({ onScreen: to })}
        />
        {!onScreen && (
          <Checkbox
            checked={inspection.value}
            onChange={(on) => {
              inspection.value = on;
            }}
          >
            15 s inspection
          </Checkbox>
        )}
      </fieldset>
      <a class="button" href="/studio">
        <ArrowLeft /> Studio
      </a>
    </header>
  );
}

function ScrambleLine({ timer }: { timer: Timer }) {
  const task = timer.task.value;
  const text = useMemo(() => scrambleText(timer.rubik, task), [task]);
  // A press that may yet come to nothing does not change the button.
  const begun = timer.underWay && !["armed", "holding", "ready"].includes(timer.watch.value.phase);
  return (
    <section class="card studio-card timer-scramble" aria-label="Scramble">
      <header>
        <h2>Scramble</h2>
        <button
          type="button"
          class="button quiet"
          onClick={singlePress(() => (begun ? timer.abandon() : timer.nextScramble()))}
        >
          {begun ? <X /> : <Shuffle />} {begun ? "Abandon" : "New scramble"}
        </button>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A big cube's scramble scrolls. */}
      <p class={`notation ${task.size > 4 ? "long" : ""}`} tabIndex={0}>
        {text}
      </p>
    </section>
  );
}

function TimerView({ timer }: { timer: Timer }) {
  const { rubik, log } = timer;
  const task = timer.task.value;
  const studio = timer.studio.value;
  const pad = useRef<HTMLButtonElement>(null);
  const solves = useMemo(() => log.of(task), [log.all.value, task]);
  // The best averages go through every solve, which must not delay a start.
  const statistics = useMemo(() => <StatisticsCard solves={solves} />, [solves]);
  useTimerInput(timer, pad);
  useSpokenPhase(timer.watch.value);
  useWakeLock();
  return (
    <main class="studio studio-timer" data-keys-first>
      <Head timer={timer} />
      {task.onScreen ? (
        <div class="studio-middle">
          <CubeStage studio={studio} />
          <div class="card timer-strip">
            <Readout timer={timer} />
            <span class="timer-hint">The first turn starts the time</span>
          </div>
        </div>
      ) : (
        <div class="studio-middle timer-real">
          <ScrambleLine timer={timer} />
          <TimerPad timer={timer} pad={pad} />
        </div>
      )}
      <div class="studio-side making">
        {task.onScreen ? (
          <>
            <TurnCard studio={studio} size={task.size} />
            <ScrambleLine timer={timer} />
          </>
        ) : (
          <section class="card studio-card timer-net" aria-label="Scrambled cube">
            <h2>Scrambled cube</h2>
            <Net rubik={rubik} cube={studio.cube} />
            <p class="muted">Scramble with white on top and green in front.</p>
          </section>
        )}
      </div>
      <div class="studio-side solving">
        {statistics}
        <SolvesCard timer={timer} solves={solves} />
      </div>
    </main>
  );
}

/** Times solves, and keeps their statistics. `size` is for someone who has never chosen one. */
export function TimerPage({ rubik, size }: { rubik: Rubik; size: number }) {
  const timer = useOwned(() => new Timer(rubik, size), [rubik]);
  return timer ? <TimerView timer={timer} /> : <Loading />;
}
