import { ArrowRight, Lightbulb, PartyPopper, RotateCcw, Star } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { CubeBoards } from "../../boards/cube/cube_boards.tsx";
import { shieldTap } from "../../boards/tap_shield.ts";
import type { Engine } from "../../engine/engine.ts";
import { playSound } from "../../sound/sounds.ts";
import { announce } from "../../ui/announce.tsx";
import { Loading } from "../../ui/message.tsx";
import { useOwned } from "../../ui/owned.ts";
import { Piece } from "../../ui/piece.tsx";
import { useTitle } from "../../ui/title.ts";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { Compass } from "./compass.tsx";
import { FINISH } from "./finish_page.tsx";
import { Lesson } from "./lesson.ts";
import { markSolved, Progress, stepPath } from "./progress.tsx";
import { Score } from "./score.tsx";
import type { Step } from "./step.ts";
import { COURSE } from "./steps.ts";

const SOUNDS = { wrong: "refused", right: "turn", solved: "win" } as const;

const WATCH = "That’s it. Now watch the reply.";

function Solved({ lesson, next }: { lesson: Lesson; next: string }) {
  const link = useRef<HTMLAnchorElement>(null);
  const step = lesson.step.value;
  useEffect(() => {
    markSolved(step);
    link.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <p class="prompt">
        <PartyPopper /> {lesson.praise}
      </p>
      <div class="row">
        <button type="button" class="button quiet roomy" onClick={() => lesson.open(step)}>
          <RotateCcw /> Again
        </button>
        <a ref={link} class="button primary" href={next} onClick={() => shieldTap()}>
          Next <ArrowRight />
        </a>
      </div>
    </>
  );
}

function Asking({ lesson, next }: { lesson: Lesson; next: string }) {
  const { tasks } = lesson.step.value;
  const help = lesson.refusal.value ?? lesson.help.value;
  const waiting = lesson.waiting.value;
  const answer = () => {
    lesson.entry.cancel();
    lesson.answered.value = true;
  };
  return (
    <>
      <p class="prompt">
        <Star /> {waiting ? WATCH : lesson.task.value?.ask}
      </p>
      {help && <p class="nudge">{help}</p>}
      <div class="row">
        <button
          type="button"
          class="button"
          aria-label="Show me"
          disabled={waiting}
          onClick={answer}
        >
          <Lightbulb /> <span class="roomy">Show me</span>
        </button>
        {tasks.length > 1 && (
          <span class="muted figure roomy">
            Move {lesson.done.value + 1} of {tasks.length}
          </span>
        )}
        <a class="button quiet roomy" href={next} onClick={() => shieldTap()}>
          Skip
        </a>
      </div>
    </>
  );
}

function Coach({ lesson }: { lesson: Lesson }) {
  const step = lesson.step.value;
  const task = lesson.task.value;
  const number = COURSE.indexOf(step) + 1;
  const next = stepPath((number > 0 && COURSE[number]) || FINISH);
  const asked = lesson.waiting.value ? WATCH : (lesson.help.value ?? task?.ask);
  const said = asked ?? `Solved. ${lesson.praise.value}`;
  useTitle(`${step.title} · Learn`);
  useEffect(() => announce(`${step.title}. ${lesson.text.value}`), [step]);
  useEffect(() => announce(said), [said]);
  return (
    <div class="coach">
      <header>
        <Piece type={step.emblem} tone="white" />
        <p class="muted roomy">
          {number > 0 ? `Step ${number} of ${COURSE.length}` : step.chapter}
        </p>
        <h1>{step.title}</h1>
      </header>
      <p class="teaching">{lesson.text}</p>
      <section class={`card task ${task ? "" : "solved"}`} aria-label="Task">
        {task ? <Asking lesson={lesson} next={next} /> : <Solved lesson={lesson} next={next} />}
      </section>
      {step.chapter === "The game" && <Score snapshot={lesson.shown.value} />}
      <Progress current={step} />
    </div>
  );
}

/** One lesson and one set of boards serve every step, so that the cube is not built again. */
export function StepPage({ engine, step }: { engine: Engine; step: Step }) {
  const lesson = useOwned(() => new Lesson(engine, step, (verdict) => playSound(SOUNDS[verdict])));
  useLayoutEffect(() => {
    if (lesson && lesson.step.peek() !== step) lesson.open(step);
  }, [lesson, step]);
  useFocusRescue();
  if (!lesson) return <Loading />;
  return (
    <main class="workbench learn">
      <Coach lesson={lesson} />
      <CubeBoards
        snapshot={lesson.shown.value}
        entry={lesson.entry}
        side={1}
        marked={lesson.stars.value}
        focus={lesson.mover.value}
      >
        <Compass entry={lesson.entry} />
      </CubeBoards>
    </main>
  );
}
