import "../create/create.css";
import "./local.css";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { builtInRules, type Engine } from "../../engine/engine.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { type LocalSeat, newLocalGame } from "../../table/local_game.ts";
import { saveGame } from "../../table/local_games.ts";
import { sidesOf } from "../../table/seats.ts";
import { FormRefusal } from "../../ui/form.tsx";
import { LineupChoice } from "../../ui/lineup_choice.tsx";
import { sameSides } from "../../ui/lineups.ts";
import { PageHead } from "../../ui/page_head.tsx";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { RulesIcon } from "../../ui/rules_icon.tsx";
import { emptyForm, type LocalForm, type Plan, planOf, readQuery } from "./local_form.ts";
import { localGamePath } from "./local_path.ts";
import { SavedGames } from "./saved_games.tsx";
import { SeatChoices } from "./seat_choices.tsx";

interface Part {
  form: LocalForm;
  change(fields: Partial<LocalForm>): void;
}

function RulesChoice({ offered, form, change }: Part & { offered: RulesInfo[] }) {
  return (
    <fieldset class="rules-choice" aria-label="Rules">
      {offered.map((rules) => (
        <label key={rules.id} class="card">
          <input
            type="radio"
            name="rules"
            checked={rules.id === form.rules.id}
            onChange={() => change({ ...emptyForm(rules), position: form.position })}
          />
          <RulesIcon rules={rules} />
          <strong>{rules.title}</strong>
          <span class="muted">{rulesBlurb(rules)}</span>
        </label>
      ))}
    </fieldset>
  );
}

function Players({ form, change, plan }: Part & { plan: Plan }) {
  const lineup = plan.setup.sides;
  const sides = sidesOf(lineup);
  const lineups = form.rules.lineups
    .map((each) => each.sides)
    .filter((each) => !form.position.trim() || sameSides(each, lineup));
  const seat = (seats: LocalSeat[]) =>
    change({ seats: Object.fromEntries(sides.map((side, at) => [side, seats[at] ?? "me"])) });
  return (
    <>
      <LineupChoice lineups={lineups} value={lineup} onChange={(sides) => change({ sides })} />
      {sides.length > 1 && (
        <SeatChoices
          family={form.rules.family}
          lineup={lineup}
          seats={plan.seats}
          onChange={seat}
        />
      )}
    </>
  );
}

function StartChoices({ form, change, setup }: Part & { setup: Plan["setup"] | undefined }) {
  const [given] = useState(!!(form.position || form.goal || form.rounds));
  const cube = form.rules.family === "cube";
  const limit = (label: string, field: "goal" | "rounds") => (
    <label class="inline-field">
      {label}
      <input
        type="number"
        placeholder={String(setup?.[field] || "None")}
        value={form[field]}
        onInput={(event) => change({ [field]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <details open={given}>
      <summary>{cube ? "Goal, round limit and start position" : "Start position"}</summary>
      {cube && (
        <div class="row">
          {limit("Goal (points)", "goal")}
          {limit("Round limit", "rounds")}
        </div>
      )}
      <label class="field">
        {cube ? "Position text" : "FEN"}
        <textarea
          rows={2}
          spellcheck={false}
          placeholder="Empty for the usual start"
          value={form.position}
          onInput={(event) => change({ position: event.currentTarget.value })}
        />
      </label>
    </details>
  );
}

/** The form for a new local game, beside the games that this browser keeps. */
export function SetupPage({ engine, query }: { engine: Engine; query: URLSearchParams }) {
  const { router } = useClient();
  const offered = useMemo(() => builtInRules(engine), [engine]);
  const [seed] = useState(() => Math.floor(Math.random() * 2 ** 31));
  const [{ form, fault, ready }, setState] = useState(() => readQuery(engine, query));
  const part = { form, change: (fields: object) => setState({ form: { ...form, ...fields } }) };
  const plan = useMemo(() => planOf(engine, form, seed), [form]);
  const refused = plan instanceof Error;

  const begin = (way: "go" | "replace") => {
    if (refused) return;
    const game = newLocalGame(plan.setup, plan.seats);
    saveGame(game);
    router[way](localGamePath(game.id));
  };
  // An address that begins a game must leave the history, or Back would begin another.
  useLayoutEffect(() => {
    if (ready) begin("replace");
  }, []);

  return (
    <main class="page local-setup">
      <PageHead
        title="Local play"
        text="Share this screen with friends, or take on the AI. No account or connection is needed."
      />
      <form
        aria-label="New game"
        onSubmit={(event) => {
          event.preventDefault();
          begin("go");
        }}
      >
        <RulesChoice {...part} offered={offered} />
        <div class="card">
          <h2>{form.rules.title}</h2>
          {!refused && <Players {...part} plan={plan} />}
          <StartChoices {...part} setup={refused ? undefined : plan.setup} />
          <FormRefusal text={refused ? plan.message : fault} />
          <button type="submit" class="button primary large" disabled={refused}>
            Start the game
          </button>
        </div>
      </form>
      <SavedGames engine={engine} />
    </main>
  );
}
