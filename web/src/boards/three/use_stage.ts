import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { theme } from "../../settings/appearance.ts";
import { useChosenModels } from "./chosen_models.ts";
import type { Stage, Surface } from "./stage.ts";

export type StageState = "starting" | "ready" | "lost" | "unavailable";

/** A scene that lives as long as its canvas, and follows the theme and the chosen models. */
export function useStage<Kind extends Stage>(
  Scene: new (surface: Surface) => Kind,
  onUnavailable?: () => void,
) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLDivElement>(null);
  const [{ scene, state }, setStage] = useState<{ scene?: Kind; state: StageState }>({
    state: "starting",
  });
  /** The key of the canvas: one whose context is lost for good can only be replaced. */
  const [attempt, setAttempt] = useState(0);
  const models = useChosenModels();

  useLayoutEffect(() => {
    const element = canvas.current;
    const context = element?.getContext("webgl2", { antialias: true });
    if (!element || !overlay.current || !context || context.isContextLost()) {
      setStage({ state: "unavailable" });
      onUnavailable?.();
      return;
    }
    const made = new Scene({ canvas: element, context, overlay: overlay.current });
    const life = new AbortController();
    const follow = (event: string, next: StageState) =>
      element.addEventListener(event, () => setStage({ scene: made, state: next }), {
        signal: life.signal,
      });
    follow("webglcontextlost", "lost");
    follow("webglcontextrestored", "ready");
    setStage({ scene: made, state: "ready" });
    return () => {
      life.abort();
      made.dispose();
    };
  }, [attempt]);

  useLayoutEffect(() => scene?.dress(models), [scene, models, theme.value]);

  return { canvas, overlay, scene, state, attempt, restart: () => setAttempt(attempt + 1) };
}
