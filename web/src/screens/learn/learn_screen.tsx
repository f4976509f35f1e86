import "../../ui/workbench.css";
import "./learn.css";
import { useLayoutEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import { loadEngine } from "../../engine/engine.ts";
import { useLoaded } from "../../ui/lazy.tsx";
import { Loading } from "../../ui/message.tsx";
import { FINISH, FinishPage } from "./finish_page.tsx";
import { isSolved, stepPath } from "./progress.tsx";
import { StepPage } from "./step_page.tsx";
import { COURSE, STEPS } from "./steps.ts";

/** The lesson, at the step that the address names, or else at the first that is unsolved. */
export function LearnScreen(_: { query: URLSearchParams }) {
  const { router } = useClient();
  const engine = useLoaded(loadEngine);
  const id = router.url.value.hash.slice(1);
  const step = STEPS.find((each) => each.id === id);
  const known = step !== undefined || id === FINISH.id;
  useLayoutEffect(() => {
    if (!known) router.replace(stepPath(COURSE.find((each) => !isSolved(each)) ?? FINISH));
    scrollTo(0, 0);
  }, [id]);
  if (!engine || !known) return <Loading />;
  return step ? <StepPage engine={engine} step={step} /> : <FinishPage engine={engine} />;
}
