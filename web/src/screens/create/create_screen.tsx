import "./create.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useClient } from "../../client.ts";
import type { Profile } from "../../net/api.gen.ts";
import { ApiFailure, callApi, causeOf } from "../../net/api.ts";
import type { Account, RulesInfo } from "../../net/protocol.gen.ts";
import { RatedChoice } from "../../people/rated_choice.tsx";
import { groupPath } from "../../router.ts";
import { type AiChoice, AiSelect, DEFAULT_AI } from "../../ui/ai_select.tsx";
import { Checkbox, FormRefusal } from "../../ui/form.tsx";
import { Loading } from "../../ui/message.tsx";
import { AwaitingPage, useResource } from "../../ui/resource.tsx";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { armyName, SideMark } from "../../ui/sides.tsx";
import { useTitle } from "../../ui/title.ts";
import {
  forLineup,
  forRules,
  type Intent,
  type Sitter,
  type TableForm,
  toRequest,
  withoutRatedAi,
  withSitter,
} from "./table_form.ts";

interface PartProps {
  form: TableForm;
  intent: Intent;
  change(fields: Partial<TableForm>): void;
}

const SITTERS = [
  ["me", "You"],
  ["ai", "AI"],
  ["open", "Open"],
  ["invite", "Invite"],
] as const;

function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="form-part">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function RulesPart({ form, intent, change, offered }: PartProps & { offered: RulesInfo[] }) {
  return (
    <fieldset class="rules-choice" aria-label="Rules">
      {offered.map((rules) => (
        <label key={rules.id} class="card">
          <input
            type="radio"
            name="rules"
            checked={rules.id === form.rules.id}
            onChange={() => change({ ...forRules(rules, intent), ai: { level: form.ai.level } })}
          />
          <strong>{rules.title}</strong>
          <span class="muted">{rulesBlurb(rules)}</span>
        </label>
      ))}
    </fieldset>
  );
}

function SeatsPart({ form, intent, change }: PartProps) {
  const { lineups, family } = form.rules;
  const engines = useClient().enginesFor(form.rules.id);
  const aiSeats = form.sitters.filter(({ sitter }) => sitter === "ai").length;
  const amend = (side: number, fields: Partial<TableForm["sitters"][number]>) =>
    change({
      sitters: form.sitters.map((seat) => (seat.side === side ? { ...seat, ...fields } : seat)),
    });
  const setEveryAi = (ai: AiChoice) =>
    change({ ai, sitters: form.sitters.map((seat) => ({ ...seat, ai: undefined })) });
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
              onChange={(lineup) => change(forLineup(lineup, intent))}
            />
          </div>
        )}
        {aiSeats > 0 && <AiSelect value={form.ai} engines={engines} onChange={setEveryAi} />}
      </div>
      <ul class="sitters">
        {form.sitters.map(({ side, sitter, name = "", ai = form.ai }) => (
          <li key={side}>
            <SideMark side={side} family={family} />
            <strong>{armyName(side, family)}</strong>
            {!intent.watch && (
              <Segmented
                label={armyName(side, family)}
                options={SITTERS.filter(([option]) => !(form.rated && option === "ai"))}
                value={sitter}
                onChange={(chosen) => change({ sitters: withSitter(form, side, chosen) })}
              />
            )}
            {sitter === "ai" && intent.watch && (
              <AiSelect
                value={ai}
                engines={engines}
                seat={armyName(side, family)}
                onChange={(chosen) => amend(side, { ai: chosen })}
              />
            )}
            {sitter === "invite" && (
              <input
                type="text"
                aria-label={`Player to invite as ${armyName(side, family)}`}
                placeholder="A registered player's name"
                spellcheck={false}
                required
                value={name}
                onInput={(event) => amend(side, { name: event.currentTarget.value })}
              />
            )}
          </li>
        ))}
      </ul>
    </Part>
  );
}

function LimitsPart({ form, change }: PartProps) {
  const number = (
    label: string,
    field: "minutes" | "increment" | "days" | "rounds",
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
          options={
            [
              ["bank", "Clock"],
              ["days", "Days per move"],
              ["none", "No clock"],
            ] as const
          }
          value={form.timing}
          onChange={(timing) => change({ timing })}
        />
        {form.timing === "bank" &&
          number("Minutes", "minutes", { min: 0.05, max: 180, step: "any", required: true })}
        {form.timing === "days" && number("Days", "days", { min: 1, max: 14, required: true })}
        {form.timing === "bank" && number("Increment (s)", "increment", { min: 0, max: 180 })}
        {form.rules.family === "cube" &&
          number("Round limit", "rounds", { min: 10, max: 500, placeholder: defaultRounds })}
      </div>
    </Part>
  );
}

function OptionsPart({ form, intent, change }: PartProps) {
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
      {!intent.watch && (
        <div class="row">
          <RatedChoice checked={form.rated} onChange={(rated) => change({ rated })} />
          <Checkbox checked={form.readyCheck} onChange={(readyCheck) => change({ readyCheck })}>
            Wait until everyone is ready
          </Checkbox>
        </div>
      )}
    </Part>
  );
}

async function findAccount(name: string): Promise<string> {
  const unknown = new Error(`no player is called “${name}”`);
  if (!/^[\w-]+$/.test(name)) throw unknown;
  const profile = await callApi<Profile>("GET", `/players/${name}`).catch((error) => {
    throw error instanceof ApiFailure && error.code === "not-found" ? unknown : error;
  });
  return profile.account.id;
}

interface FormProps {
  offered: RulesInfo[];
  first: RulesInfo;
  rival: Account | undefined;
  watch: boolean;
  /** The group to link the table into. */
  group: string | null;
}

function CreateForm({ offered, first, rival, watch, group }: FormProps) {
  const client = useClient();
  const options = { ai: DEFAULT_AI, listed: !rival, rated: false, readyCheck: false };
  const intent = { rival: rival?.name, watch };
  const form = useSignal<TableForm>({ ...forRules(first, intent), ...options });
  const refusal = useSignal<string>();
  const busy = useSignal(false);
  const part: PartProps = {
    form: form.value,
    intent,
    change(fields) {
      form.value = withoutRatedAi({ ...form.value, ...fields });
      refusal.value = undefined;
    },
  };
  // A guest cannot be looked up by name.
  const accountOf = async (name: string) => (name === rival?.name ? rival.id : findAccount(name));
  const link = async (table: string) => {
    const id = encodeURIComponent(group ?? "");
    await client.attempt(callApi("PUT", `/groups/${id}/tables/${table}`));
    client.router.go(groupPath(id));
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    busy.value = true;
    refusal.value = await toRequest(form.value, accountOf).then(
      (request) => client.createTable(request, group ? link : undefined),
      causeOf,
    );
    busy.value = false;
  };
  const has = (wanted: Sitter) => form.value.sitters.some(({ sitter }) => sitter === wanted);
  const waits = has("open") || form.value.readyCheck;
  const opening = waits ? "Open the table" : "Start the game";
  return (
    <form class="create" onSubmit={submit}>
      <RulesPart {...part} offered={offered} />
      <div class="card settings">
        <SeatsPart {...part} />
        <LimitsPart {...part} />
        <OptionsPart {...part} />
        <FormRefusal text={refusal.value} />
        <button type="submit" class="button primary large" disabled={busy.value}>
          {has("invite") ? "Send the challenge" : opening}
        </button>
      </div>
    </form>
  );
}

export function CreateScreen({ query }: { query: URLSearchParams }) {
  const challenged = query.get("challenge");
  const profile = useResource<Profile>(
    challenged ? `/players/${encodeURIComponent(challenged)}` : undefined,
  );
  const rival = profile.value?.account;
  const watch = query.has("watch") && !challenged;
  const unchallenged = watch ? "Watch the AI play" : "Custom table";
  const title = rival ? `Challenge ${rival.name}` : unchallenged;
  useTitle(title);
  const offered = (useClient().connection.hello.value?.rules ?? []).filter(
    ({ lineups }) => !watch || lineups.some(({ sides }) => sides.length > 1),
  );
  const first = offered.find(({ key }) => key === (query.get("rules") ?? "classic")) ?? offered[0];
  if (challenged && !rival) return <AwaitingPage of={profile} noun="player" />;
  if (!first) return <Loading />;
  return (
    <main class="page">
      <h1>{title}</h1>
      <CreateForm
        offered={offered}
        first={first}
        rival={rival}
        watch={watch}
        group={query.get("group")}
      />
    </main>
  );
}
