import { useSignal } from "@preact/signals";
import { Ban, Flag, VolumeX } from "lucide-preact";
import { singlePress } from "../boards/single_press.ts";
import { useClient } from "../client.ts";
import type { RelationKind, RelationList, ReportRequest } from "../net/api.gen.ts";
import { callApi, causeOf } from "../net/api.ts";
import type { Account } from "../net/protocol.gen.ts";
import { Form, FormRefusal } from "../ui/form.tsx";
import { lazy } from "../ui/lazy.tsx";
import { useResource } from "../ui/resource.tsx";

export const RELATIONS_EXPLAINED =
  "Muting hides someone's chat from you. Blocking also ends the challenges between you, and keeps you two from being paired or seated together.";

const TOGGLES = [
  { kind: "mute", Icon: VolumeX, on: "Mute", off: "Unmute" },
  { kind: "block", Icon: Ban, on: "Block", off: "Unblock" },
] as const;

const StaffTools = lazy(async () => (await import("../screens/admin/staff_tools.tsx")).StaffTools);

/** Mutes or blocks an account; with no kind, does neither any more. */
export function setRelation(account: Account, kind?: RelationKind): Promise<void> {
  const path = `/account/relations/${encodeURIComponent(account.id)}`;
  return kind ? callApi("PUT", path, { kind }) : callApi("DELETE", path);
}

/** Mute, block and report, for a dialog about one person. Staff get their own tools too. */
export function Moderation(props: {
  account: Account;
  evidence?: Pick<ReportRequest, "table" | "line">;
  onChange?(): void;
}) {
  const { account } = props;
  const staff = useClient().role.value !== undefined;
  const list = useResource<RelationList>("/account/relations");
  const reporting = useSignal(false);
  const refusal = useSignal<string>();
  // Until a change has been read back, a second press would act on the state before it.
  const outdated = useSignal<RelationList>();
  const settled = list.value && list.value !== outdated.value;
  const present = list.value?.relations.find(
    (relation) => relation.account.id === account.id,
  )?.kind;

  const toggle = async (kind: RelationKind) => {
    outdated.value = list.value;
    refusal.value = await setRelation(account, kind === present ? undefined : kind).then(
      () => undefined,
      causeOf,
    );
    if (refusal.value) outdated.value = undefined;
    list.reload();
    props.onChange?.();
  };
  const report = (reason: string) =>
    callApi("POST", "/reports", {
      account: account.id,
      reason,
      ...props.evidence,
    } satisfies ReportRequest);
  return (
    <>
      <p class="muted">{RELATIONS_EXPLAINED}</p>
      <div class="row">
        {TOGGLES.map(({ kind, Icon, on, off }) => (
          <button
            key={kind}
            type="button"
            class="button"
            disabled={!list.value || (kind === "mute" && present === "block")}
            onClick={singlePress(() => settled && toggle(kind))}
          >
            <Icon /> {kind === present ? off : kind === "mute" && present ? "Muted" : on}
          </button>
        ))}
        <button
          type="button"
          class="button"
          aria-expanded={reporting.value}
          onClick={() => {
            reporting.value = !reporting.value;
          }}
        >
          <Flag /> Report
        </button>
      </div>
      <FormRefusal text={refusal.value ?? list.failure?.message} />
      {reporting.value && (
        <Form
          submit="Send the report"
          done="Sent to whoever runs this server."
          onSubmit={(field) => report(field("reason"))}
        >
          <label class="field">
            What happened?
            <textarea name="reason" rows={3} maxLength={1000} required />
          </label>
        </Form>
      )}
      {staff && <StaffTools account={account} line={props.evidence?.line} />}
    </>
  );
}
