import { BadgeCheck } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../../ui/words.ts";
import { openScript, placedStages } from "./line.ts";
import { notation } from "./preferences.ts";
import { ShorterRow } from "./shorter_row.tsx";
import type { Studio } from "./studio.ts";

/** A big cube's solution has thousands of moves, so the list shows the page of the latest. */
const PAGE = 120;

export function textOfMove(studio: Studio, index: number): string {
  const { moves, cube } = studio.line.value;
  return studio.rubik.movesText(cube.size, moves.subarray(index, index + 1), notation.value);
}

function Stages({ studio }: { studio: Studio }) {
  return (
    <ol class="solution-stages" aria-label="Stages">
      {placedStages(studio.line.value).map(({ name, moves, from, done }) => (
        <li key={from + name}>
          <button
            type="button"
            title="Go to the start of this stage"
            aria-current={studio.line.value.at === from + done && done < moves.length && "step"}
            style={{ "--done": `${(100 * done) / Math.max(1, moves.length)}%` }}
            onClick={() => studio.seek(from)}
          >
            <span class="sentence">{name}</span>
            <span class="figure muted">{count(moves.length, "move")}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

/** Only the latest move is a stop for Tab, since the player's keys reach the others. */
function MoveList({ studio, from }: { studio: Studio; from: number }) {
  const list = useRef<HTMLOListElement>(null);
  const { moves, at } = studio.line.value;
  const marked = Math.max(from, at - 1);
  const first = marked - ((marked - from) % PAGE);
  const shown = Math.min(PAGE, moves.length - first);
  useLayoutEffect(() => {
    const item = list.current?.children[marked - first];
    if (list.current && item instanceof HTMLElement) {
      list.current.scrollTop = item.offsetTop - list.current.clientHeight / 2;
    }
  }, [marked, first]);
  return (
    <>
      <ol ref={list} class="turn-list notation" aria-label="Moves">
        {Array.from({ length: shown }, (_, offset) => first + offset).map((index) => (
          <li key={index - first}>
            <button
              type="button"
              class={index < at ? "" : "muted"}
              tabIndex={index === marked ? 0 : -1}
              aria-current={index === at - 1}
              onClick={() => studio.seek(index + 1)}
            >
              {textOfMove(studio, index)}
            </button>
          </li>
        ))}
      </ol>
      {moves.length - from > PAGE && (
        <small class="muted figure">
          Showing {first - from + 1} to {first - from + shown}
        </small>
      )}
    </>
  );
}

/** The open script, or else the history. */
export function MovesCard({ studio }: { studio: Studio }) {
  const line = studio.line.value;
  const script = openScript(line);
  const from = script?.from ?? 0;
  const total = line.moves.length - from;
  const title = script?.solves ? "Solution" : script ? "Moves to play" : "History";
  return (
    <section class="card studio-card moves-card" aria-label={title}>
      <h2>{title}</h2>
      {total === 0 ? (
        <p class="muted">Drag a layer, or press U, R, F, D, L or B. Your moves appear here.</p>
      ) : (
        <p class="row">
          <span class="pill">{count(total, "move")}</span>
          {script?.solves && (
            <span class="pill playing" title="A separate replay ends on a solved cube">
              <BadgeCheck /> Verified
            </span>
          )}
        </p>
      )}
      {script && <ShorterRow studio={studio} />}
      {script && script.stages.length > 1 && <Stages studio={studio} />}
      {total > 0 && <MoveList studio={studio} from={from} />}
    </section>
  );
}
