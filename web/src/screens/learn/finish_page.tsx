import { Play, Trophy } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { builtInRules, type Engine } from "../../engine/engine.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { sidesOf } from "../../table/seats.ts";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { RulesIcon } from "../../ui/rules_icon.tsx";
import { useTitle } from "../../ui/title.ts";
import { FIRST_GAME, FIRST_GAME_TERMS, FULL_GAME, firstGamePlayed } from "../home/first_game.ts";
import { QuickStart } from "../home/quick_start.tsx";
import { localPath } from "../local/local_path.ts";
import { lawsOf } from "./laws.ts";
import { PROFILE_STEPS } from "./profile_steps.ts";
import { isSolved, Progress, stepPath } from "./progress.tsx";
import { COURSE } from "./steps.ts";

export const FINISH = { id: "finish" };

function NextGame({ engine }: { engine: Engine }) {
  const played = firstGamePlayed.value;
  const { rules, sides, goal } = played ? FULL_GAME : FIRST_GAME;
  const { brief } = useMemo(() => lawsOf(engine, { rules, sides, goal }), [played]);
  const primary = "button primary large";
  return (
    <section class="card panel next-game" aria-label="Your next game">
      <h2>{played ? "The full game" : "Your first game"}</h2>
      <ol>
        {brief.map((law) => (
          <li key={law}>{law}</li>
        ))}
      </ol>
      <div class="row">
        <QuickStart class={primary} game={played ? FULL_GAME : FIRST_GAME}>
          <Play /> {played ? "Play the full game" : "Play your first game"}
        </QuickStart>
        <QuickStart class="button large" game={played ? FIRST_GAME : FULL_GAME}>
          {played ? "Play the short game again" : "Skip to all six sides"}
        </QuickStart>
      </div>
      {!played && <p class="muted">{FIRST_GAME_TERMS}.</p>}
    </section>
  );
}

function OtherGame({ rules }: { rules: RulesInfo }) {
  const step = PROFILE_STEPS.find(({ id }) => id === rules.key);
  if (!step) return null;
  const sides = sidesOf(rules.lineups[0]?.sides ?? "");
  const seats = sides.map((_, index) => (index === 0 ? "me" : `ai${FIRST_GAME.level}`));
  const solved = isSolved(step);
  return (
    <section class="card" aria-label={rules.title}>
      <RulesIcon rules={rules} />
      <strong>{rules.title}</strong>
      <span class="muted">{rulesBlurb(rules)}</span>
      <div class="row">
        <a class="button" href={stepPath(step)}>
          {solved ? "Learn again" : "Learn"}
        </a>
        <a class="button" href={localPath({ rules: rules.key, seats })}>
          Play
        </a>
      </div>
    </section>
  );
}

export function FinishPage({ engine }: { engine: Engine }) {
  useTitle("Ready to play · Learn");
  const solved = COURSE.filter(isSolved).length;
  return (
    <main class="page lesson-finish">
      <header>
        <span class="trophy">
          <Trophy />
        </span>
        <h1>{solved === COURSE.length ? "You can play cube chess" : "That was the last step"}</h1>
        <p class="muted">
          {solved} of {COURSE.length} steps solved.
        </p>
      </header>
      <NextGame engine={engine} />
      <section class="stack" aria-label="More games">
        <h2>More games, for later</h2>
        <div class="tiles">
          {builtInRules(engine).map((rules) => (
            <OtherGame key={rules.id} rules={rules} />
          ))}
        </div>
      </section>
      <Progress />
    </main>
  );
}
