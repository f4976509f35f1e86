import "./create.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useClient } from "../../client.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { DEFAULT_LEVEL, LevelSelect } from "../../ui/level_select.tsx";
import { Loading } from "../../ui/message.tsx";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { armyName, SideMark } from "../../ui/sides.tsx";
import { useTitle } from "../../ui/title.ts";
import { forLineup, forRules, type TableForm, toRequest, withSitter } from "./table_form.ts";

interface PartProps {
  form: TableForm;
  change(fields: Partial<TableForm>): void;
}

const SITTERS = [
  ["me", "You"],
  ["ai", "AI"],
  ["open", "Open"],
] as const;

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="form-part">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function RulesPart({ form, change, offered }: PartProps & { offered: RulesInfo[] }) {
  return (
    <fieldset class="rules-choice" aria-label="Rules">
      {offered.map((rules) => (
        <label key={rules.id} class="card">
          <input
            type="radio"
            name="rules"
            checked={rules.id === form.rules.id}
            onChange={() => change(forRules(rules))}
          />
          <strong>{rules.title}</strong>
          <span class="muted">{rulesBlurb(rules)}</span>
        </label>
      ))}
    </fieldset>
  );
}

function SeatsPart({ form, change }: PartProps) {
  const { lineups, family } = form.rules;
  const rising = lineups.toSorted((a, b) => a.sides.length - b.sides.length);
  return (
    <Part title="Seats">
      <div class="row">
        {lineups.length > 1 && (
          <div class="inline-field">
            Players
            <Segmented
              label="Players"
              options={rising.map((lineup) => [lineup, String(lineup.sides.length)])}
              value={form.lineup}
              onChange={(lineup) => change(forLineup(lineup))}
            />
          </div>
        )}
        {form.sitters.some(({ sitter }) => sitter === "ai") && (
          <LevelSelect value={form.level} onChange={(level) => change({ level })} />
        )}
      </div>
      <ul class="sitters">
        {form.sitters.map(({ side, sitter }) => (
          <li key={side}>
            <SideMark side={side} family={family} />
            <strong>{armyName(side, family)}</strong>
            <Segmented
              label={armyName(side, family)}
              options={SITTERS}
              value={sitter}
              onChange={(chosen) => change({ sitters: withSitter(form, side, chosen) })}
            />
          </li>
        ))}
      </ul>
    </Part>
  );
}

function LimitsPart({ form, change }: PartProps) {
  const number = (
    label: string,
    field: "minutes" | "increment" | "rounds",
    limits: Pick<InputHTMLAttributes, "min" | "max" | "step" | "required" | "placeholder">,
  ) => (
    <label class="inline-field">
      {label}
      <input
        type="number"
        value={form[field]}
        onInput={(event) => change({ [field]: event.currentTarget.value })}
        {...limits}
      />
    </label>
  );
  const defaultRounds = String(form.lineup.rounds || "None");
  return (
    <Part title="Time">
      <div class="row">
        <Segmented
          label="Clock"
          options={[
            [true, "Clock"],
            [false, "No clock"],
          ]}
          value={form.timed}
          onChange={(timed) => change({ timed })}
        />
        {form.timed &&
          number("Minutes", "minutes", { min: 0.05, max: 180, step: "any", required: true })}
        {form.timed && number("Increment (s)", "increment", { min: 0, max: 180 })}
        {form.rules.family === "cube" &&
          number("Round limit", "rounds", { min: 10, max: 500, placeholder: defaultRounds })}
      </div>
    </Part>
  );
}

function OptionsPart({ form, change }: PartProps) {
  const notation = form.rules.family === "chess" ? "a FEN" : "a cube position";
  return (
    <Part title="Options">
      <label class="field">
        Start position
        <input
          type="text"
          spellcheck={false}
          placeholder={`The usual start, or paste ${notation}`}
          value={form.position}
          onInput={(event) => change({ position: event.currentTarget.value })}
        />
      </label>
      <Segmented
        label="Visibility"
        options={[
          [true, "Listed in the lobby"],
          [false, "Private, by link"],
        ]}
        value={form.listed}
        onChange={(listed) => change({ listed })}
      />
    </Part>
  );
}

function CreateForm({ offered, first }: { offered: RulesInfo[]; first: RulesInfo }) {
  const client = useClient();
  const form = useSignal<TableForm>({ ...forRules(first), level: DEFAULT_LEVEL, listed: true });
  const refusal = useSignal<string>();
  const part: PartProps = {
    form: form.value,
    change(fields) {
      form.value = { ...form.value, ...fields };
      refusal.value = undefined;
    },
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    refusal.value = await client.createTable(toRequest(form.value));
  };
  const full = form.value.sitters.every(({ sitter }) => sitter !== "open");
  return (
    <form class="create" onSubmit={submit}>
      <RulesPart {...part} offered={offered} />
      <div class="card settings">
        <SeatsPart {...part} />
        <LimitsPart {...part} />
        <OptionsPart {...part} />
        {refusal.value && (
          <p class="form-refusal sentence" role="alert">
            {refusal.value}
          </p>
        )}
        <button type="submit" class="button primary large" disabled={client.creating.value}>
          {full ? "Start the game" : "Open the table"}
        </button>
      </div>
    </form>
  );
}

export function CreateScreen({ rulesKey }: { rulesKey: string | null }) {
  useTitle("Custom table");
  const offered = useClient().connection.hello.value?.rules ?? [];
  const first = offered.find(({ key }) => key === (rulesKey ?? "classic")) ?? offered[0];
  if (!first) return <Loading />;
  return (
    <main class="page">
      <h1>Custom table</h1>
      <CreateForm offered={offered} first={first} />
    </main>
  );
}
