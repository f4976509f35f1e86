import { Check } from "lucide-preact";
import { text } from "../../settings/setting.ts";
import { groupBy } from "../../ui/group_by.ts";
import type { Step } from "./step.ts";
import { COURSE } from "./steps.ts";

/** The ids of the steps that have been solved, with commas between. */
const solved = text("lesson.solved", "");

export function isSolved({ id }: Step): boolean {
  return solved.value.split(",").includes(id);
}

export function markSolved(step: Step): void {
  if (!isSolved(step)) solved.value = [solved.value, step.id].filter(Boolean).join(",");
}

export function stepPath({ id }: Pick<Step, "id">): string {
  return `/learn#${id}`;
}

/** Every step of the course by its chapter, as links, with a tick on those that are solved. */
export function Progress({ current }: { current?: Step }) {
  const chapters = groupBy(COURSE, ({ chapter }) => chapter);
  return (
    <nav class="lesson-progress" aria-label="Steps">
      {[...chapters].map(([chapter, steps]) => (
        <div key={chapter}>
          <span class="muted">{chapter}</span>
          {steps.map((step) => (
            <a
              key={step.id}
              class={isSolved(step) ? "solved" : ""}
              href={stepPath(step)}
              title={step.title}
              aria-label={`${COURSE.indexOf(step) + 1}. ${step.title}${isSolved(step) ? ", solved" : ""}`}
              aria-current={step === current && "step"}
            >
              {isSolved(step) ? <Check /> : COURSE.indexOf(step) + 1}
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}
