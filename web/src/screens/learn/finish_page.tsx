import { PencilRuler, Trophy } from "lucide-preact";
import { builtInRules, type Engine } from "../../engine/engine.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { sidesOf } from "../../table/table_state.ts";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { RulesIcon } from "../../ui/rules_icon.tsx";
import { useTitle } from "../../ui/title.ts";
import { localPath } from "../local/local_path.ts";
import { isSolved, Progress } from "./progress.tsx";
import { STEPS } from "./steps.ts";

export const FINISH = { id: "finish" };

/** With the fewest and the weakest rivals that the rules allow. */
function firstGamePath({ key, lineups }: RulesInfo): string {
  const [sides = ""] = lineups.map((lineup) => lineup.sides).sort((a, b) => a.length - b.length);
  const seats = sidesOf(sides).map((_, index) => (index === 0 ? "me" : "ai1"));
  return localPath({ rules: key, sides, seats });
}

export function FinishPage({ engine }: { engine: Engine }) {
  useTitle("Ready to play · Learn");
  const solved = STEPS.filter(isSolved).length;
  const games = builtInRules(engine).filter(({ family }) => family === "cube");
  return (
    <main class="page lesson-finish">
      <header>
        <span class="trophy">
          <Trophy />
        </span>
        <h1>{solved === STEPS.length ? "You can play cube chess" : "That was the last step"}</h1>
        <p class="muted">
          {solved} of {STEPS.length} steps solved. Pick a first game, against the gentlest AI.
        </p>
      </header>
      <div class="tiles">
        {games.map((rules) => (
          <a key={rules.id} class="card" href={firstGamePath(rules)}>
            <RulesIcon rules={rules} />
            <strong>{rules.title}</strong>
            <span class="muted">{rulesBlurb(rules)}</span>
          </a>
        ))}
        <a class="card" href="/editor">
          <span class="badge">
            <PencilRuler />
          </span>
          <strong>Cube editor</strong>
          <span class="muted">Set up any pieces, turn any layer, and play from there.</span>
        </a>
      </div>
      <Progress />
    </main>
  );
}
