import { useSignal } from "@preact/signals";
import { useClient } from "../../client.ts";
import type { Profile } from "../../net/api.gen.ts";
import { ApiFailure, callApi, causeOf } from "../../net/api.ts";
import type { Account, RulesInfo } from "../../net/protocol.gen.ts";
import { groupPath } from "../../router.ts";
import { DEFAULT_AI } from "../../ui/ai_select.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { teamOf } from "../../ui/lineups.ts";
import type { PartProps } from "./form_part.tsx";
import { LimitsPart } from "./limits_part.tsx";
import { OptionsPart } from "./options_part.tsx";
import { RulesPart } from "./rules_part.tsx";
import { SeatsPart } from "./seats_part.tsx";
import {
  forRules,
  type SeatChoice,
  type TableForm,
  toRequest,
  withoutRatedAi,
} from "./table_form.ts";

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
  sides: string | null;
  position: string;
  rival: Account | undefined;
  watch: boolean;
  /** The group to link the table into. */
  group: string | null;
}

export function CreateForm({ offered, first, sides, position, rival, watch, group }: FormProps) {
  const client = useClient();
  const options = { ai: DEFAULT_AI, listed: !rival, rated: false, readyCheck: false };
  const intent = { rival: rival?.name, watch };
  const form = useSignal<TableForm>({ ...forRules(first, intent, sides), ...options, position });
  const refusal = useSignal<string>();
  const busy = useSignal(false);
  const part: PartProps = {
    form: form.value,
    intent,
    change(fields) {
      form.value = withoutRatedAi({ ...form.value, ...fields });
      refusal.value = undefined;
      const { rules, lineup } = form.value;
      if (fields.rules) {
        client.router.remember({ rules: rules.key, position: form.value.position });
      }
      if (fields.lineup) {
        client.router.remember({ sides: lineup === rules.lineups[0] ? undefined : lineup.sides });
      }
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
  const has = (wanted: SeatChoice) => form.value.seatPlan.some(({ choice }) => choice === wanted);
  const waits = has("open") || form.value.readyCheck;
  const own = form.value.seatPlan.find(({ choice }) => choice === "me")?.side;
  const allies = teamOf(form.value.lineup.sides, own);
  const challenges = form.value.seatPlan.some(
    ({ side, choice }) => choice === "invite" && !allies.includes(side),
  );
  const inviting = challenges ? "Send the challenge" : "Send the invitation";
  const opening = waits ? "Open the table" : "Start the game";
  return (
    <form class="create" onSubmit={submit}>
      <RulesPart {...part} offered={offered} />
      <div class="card settings">
        <SeatsPart {...part} />
        <LimitsPart {...part} />
        <OptionsPart {...part} />
        <div class="create-submit">
          <FormRefusal text={refusal.value} />
          <button type="submit" class="button primary large" disabled={busy.value}>
            {has("invite") ? inviting : opening}
          </button>
        </div>
      </div>
    </form>
  );
}
