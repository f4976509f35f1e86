import { CircleAlert, History, Sparkles } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { singlePress } from "../../boards/single_press.ts";
import type { Fault } from "../../engine/rubik.ts";
import type { Studio } from "./studio.ts";

const MOST_FAULTS = 6;

export function FaultList({ faults }: { faults: Fault[] }) {
  const more = faults.length - MOST_FAULTS;
  return (
    <ul class="faults" aria-label="Faults" aria-live="polite">
      {faults.slice(0, MOST_FAULTS).map(({ message }) => (
        <li key={message}>
          <CircleAlert /> <p class="sentence">{message}</p>
        </li>
      ))}
      {more > 0 && <li class="muted">And {more} more.</li>}
    </ul>
  );
}

export function SolveCard({ studio, onMend }: { studio: Studio; onMend(): void }) {
  const { rubik } = studio;
  const { start, cube, at } = studio.line.value;
  const progress = studio.solving.value;
  // No move changes whether a cube can be solved.
  const solvable = useMemo(() => rubik.faults(start).length === 0, [start]);
  return (
    <section class="card studio-card solve-card" aria-label="Solve">
      {!solvable ? (
        <>
          <h2>This cube cannot be solved</h2>
          <FaultList faults={rubik.faults(cube)} />
          <button type="button" class="button primary" onClick={singlePress(onMend)}>
            Mend it in the editor
          </button>
        </>
      ) : (
        <>
          <button
            type="button"
            class={`button large ${progress ? "" : "primary"}`}
            onClick={singlePress(() => (progress ? studio.cancelSolve() : studio.solve()))}
          >
            {!progress && <Sparkles />} {progress ? "Cancel" : "Solve"}
          </button>
          {progress ? (
            <label class="solve-progress">
              <span class="sentence">{progress.step}</span>
              <progress value={progress.done} />
            </label>
          ) : (
            <button
              type="button"
              class="button"
              title="Takes back every move: an instant solution, if the cube began solved"
              disabled={at === 0}
              onClick={() => studio.reverseHistory()}
            >
              <History /> Reverse the history
            </button>
          )}
        </>
      )}
    </section>
  );
}
