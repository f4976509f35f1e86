import { ArrowRight, Check, Eye, Flame, PartyPopper, Star, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { singlePress } from "../../boards/single_press.ts";
import { useSteadyPress } from "../../boards/steady_press.ts";
import { shieldTap } from "../../boards/tap_shield.ts";
import { useClient } from "../../client.ts";
import type { Puzzle, PuzzleAttempt } from "../../net/api.gen.ts";
import { RatingFigure, RatingShift } from "../../people/rating.tsx";
import { tablePath } from "../../router.ts";
import { playSound } from "../../sound/sounds.ts";
import { announce } from "../../ui/announce.tsx";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { ShareButton } from "../../ui/share.tsx";
import { armyName, SideMark } from "../../ui/sides.tsx";
import { useTitle } from "../../ui/title.ts";
import { count } from "../../ui/words.ts";
import { analysisPath } from "../analysis/address.ts";
import { GAME_NAMES, puzzlePath, useOverview } from "./address.ts";
import type { Solving } from "./solving.ts";
import { themeName } from "./themes.ts";

const SOUNDS = { wrong: "refused", right: "turn", solved: "win" } as const;
const LICHESS = "https://lichess.org/";

function promptOf({ verdict, over, side, puzzle, record }: Solving) {
  const { status, reason } = verdict.value ?? {};
  if (over.value) {
    const why = reason ? ` ${record.value[1]?.notation} ${reason}.` : "";
    return status === "solved"
      ? { Icon: PartyPopper, text: `Solved!${why}` }
      : { Icon: Eye, text: `The answer:${why || ` ${record.value[1]?.notation}.`}` };
  }
  if (status === "wrong") return { Icon: X, text: "That is not the best move. Try another." };
  if (status === "right") return { Icon: Check, text: "That’s it. Keep going." };
  return { Icon: Star, text: `Find the best move for ${armyName(side, puzzle.game)}.` };
}

function Source({ puzzle: { source, table } }: { puzzle: Puzzle }) {
  if (table) return <a href={tablePath(table)}>From your own game</a>;
  if (!source.startsWith(LICHESS)) return <span>{source}</span>;
  return (
    <a href={source} target="_blank" rel="noopener">
      From a game on Lichess, and its puzzle database
    </a>
  );
}

function Afterword({ solving }: { solving: Solving }) {
  const { puzzle } = solving;
  const record = solving.record.value;
  const { rules, position } = puzzle;
  const line = { rules, position, actions: record.map(({ action }) => action), at: 1 };
  return (
    <section class="stack afterword" aria-label="About this puzzle">
      <ol class="row" aria-label="Moves">
        {record.map(({ notation, side }, index) => (
          <li key={index}>
            <button
              type="button"
              class="button quiet"
              aria-pressed={solving.at.value === index + 1}
              onClick={() => solving.seek(index + 1)}
            >
              <SideMark side={side} family={puzzle.game} /> {notation}
            </button>
          </li>
        ))}
      </ol>
      <p class="row">
        {puzzle.themes.map((theme) => (
          <a key={theme} class="pill" href={puzzlePath({ game: puzzle.game, theme })}>
            {themeName(theme)}
          </a>
        ))}
      </p>
      <p class="muted">
        Rated {puzzle.rating} · <Source puzzle={puzzle} />
      </p>
      <div class="row">
        {puzzle.game === "chess" && (
          <a class="button" href={analysisPath({ ...line, flipped: solving.side === 2 })}>
            Analyse
          </a>
        )}
        {!puzzle.table && (
          <ShareButton
            class="button"
            links={() => [["This puzzle", puzzlePath({ id: puzzle.id })]]}
          />
        )}
      </div>
    </section>
  );
}

function Standing({ puzzle, attempt }: { puzzle: Puzzle; attempt: PuzzleAttempt | null }) {
  const overview = useOverview();
  const fresh = puzzle.attempt ? null : attempt;
  useEffect(() => void (fresh && overview.reload()), [!fresh]);
  const own = overview.value?.games.find(({ game }) => game === puzzle.game);
  const days = overview.value?.streak.days ?? 0;
  return (
    <p class="row standing muted">
      {own?.daily === puzzle.id && <span class="pill waiting">Daily puzzle</span>}
      {own && (
        <span>
          Your rating{" "}
          {fresh?.rating ? <RatingShift change={fresh.rating} /> : <RatingFigure {...own} />}
        </span>
      )}
      {own && own.run > 1 && <span>{own.run} in a row</span>}
      {days > 0 && (
        <span class="streak">
          <Flame /> {count(days, "day")}
        </span>
      )}
      {(puzzle.attempt || puzzle.table) && (
        <span>{puzzle.attempt ? "Tried before, so unrated" : "Unrated"}</span>
      )}
    </p>
  );
}

function Ways({ solving, theme }: { solving: Solving; theme: string | null }) {
  const { puzzle } = solving;
  const over = solving.over.value;
  const { router } = useClient();
  const next = useRef<HTMLButtonElement>(null);
  const press = useSteadyPress(`${over}`, () => {
    shieldTap();
    router.go(puzzlePath({ game: puzzle.game, theme: theme ?? undefined }));
  });
  useEffect(() => next.current?.focus({ preventScroll: true }), [over]);
  if (over) {
    return (
      <button ref={next} type="button" class="button primary" {...press}>
        Next puzzle <ArrowRight />
      </button>
    );
  }
  if (solving.verdict.value?.attempt || puzzle.attempt) {
    return (
      <button type="button" class="button" onClick={singlePress(() => solving.giveUp())}>
        Show the answer
      </button>
    );
  }
  return (
    <ConfirmButton
      label="Show the answer"
      question="Show the answer?"
      onConfirm={async () => solving.giveUp()}
    >
      <p class="muted">The puzzle then counts as missed.</p>
    </ConfirmButton>
  );
}

/** All of a puzzle's page but its board. */
export function PuzzleCard({ solving, theme }: { solving: Solving; theme: string | null }) {
  const { puzzle } = solving;
  const verdict = solving.verdict.value;
  const over = solving.over.value;
  const { Icon, text } = promptOf(solving);
  const title = `${GAME_NAMES[puzzle.game]} puzzle`;
  const last = solving.record.value.findLast(({ side }) => side !== solving.side);
  const told = last && `${armyName(last.side, puzzle.game)} played ${last.notation}.`;
  useTitle(title);
  useEffect(() => void (told && !over && announce(told)), [told]);
  useEffect(() => {
    announce(text);
    if (verdict && !(over && verdict.status === "wrong")) playSound(SOUNDS[verdict.status]);
  }, [verdict]);
  return (
    <div class="coach">
      <div>
        <a class="muted back" href="/puzzles">
          Puzzles{theme && ` · ${themeName(theme)}`}
        </a>
        <h1>
          <SideMark side={solving.side} family={puzzle.game} /> {title}
        </h1>
      </div>
      <Standing puzzle={puzzle} attempt={verdict?.attempt ?? null} />
      {!over && <p class="teaching">{told}</p>}
      <section class={`card task ${verdict?.status ?? ""} ${over ? "over" : ""}`} aria-label="Task">
        <p class="prompt">
          <Icon /> {text}
        </p>
        <FormRefusal text={solving.failure.value} />
        <div class="row">
          <Ways solving={solving} theme={theme} />
        </div>
      </section>
      {over && <Afterword solving={solving} />}
    </div>
  );
}
