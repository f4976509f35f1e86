import { Ban, type LucideIcon, Trash2, Undo2, VolumeX } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type {
  Account,
  AdminAccount,
  AdminSanction,
  Role,
  SanctionRequest,
} from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { DAY, DURATIONS } from "./durations.ts";

/** Something that staff do, after being asked. */
export interface Act {
  label: string;
  Icon: LucideIcon;
  question: string;
  /** What it will do, and its fields. */
  body: ComponentChildren;
  /** The button that does it. */
  submit: string;
  harmless?: boolean;
  run(field: (name: string) => string): Promise<unknown>;
  done: string;
}

type Subject = Pick<Account, "id" | "name">;
type Kind = AdminSanction["kind"];

const RANKS: Role[] = ["member", "moderator", "admin"];

export function outranks(role: Role | undefined, other: Role): boolean {
  return RANKS.indexOf(role ?? "member") > RANKS.indexOf(other);
}

const SANCTIONS = {
  mute: {
    label: "Mute for everyone",
    verb: "Mute",
    state: "muted",
    Icon: VolumeX,
    effect: "They can play but not chat, and their lines are hidden meanwhile.",
    lifted: "They can chat again, and their lines come back.",
  },
  ban: {
    label: "Ban",
    verb: "Ban",
    state: "banned",
    Icon: Ban,
    effect: "They are logged out and kept out, and their lines are hidden meanwhile.",
    lifted: "They can log in again, and their lines come back.",
  },
};

function sanctionPath({ id }: Subject, kind: Kind): string {
  return `/admin/sanctions/${encodeURIComponent(id)}/${kind}`;
}

export function impose(account: Subject, kind: Kind): Act {
  const { label, verb, state, Icon, effect } = SANCTIONS[kind];
  return {
    label,
    Icon,
    question: `${verb} ${account.name}?`,
    body: (
      <>
        <p class="muted">{effect}</p>
        <label class="field">
          For how long
          <select name="minutes">
            {DURATIONS.map(([minutes, text]) => (
              <option key={minutes} value={minutes} selected={minutes === DAY}>
                {text}
              </option>
            ))}
            <option value="">Until it is lifted</option>
          </select>
        </label>
        <label class="field">
          Reason (optional)
          <textarea name="reason" rows={2} maxLength={500} />
        </label>
      </>
    ),
    submit: `${verb} ${account.name}`,
    run: (field) =>
      callApi("PUT", sanctionPath(account, kind), {
        minutes: Number(field("minutes")) || undefined,
        reason: field("reason").replace(/\s+/g, " ").trim() || undefined,
      } satisfies SanctionRequest),
    done: `${account.name} is ${state}.`,
  };
}

export function lift(account: Subject, kind: Kind): Act {
  const { state, lifted } = SANCTIONS[kind];
  return {
    label: `Lift the ${kind}`,
    Icon: Undo2,
    question: `Lift the ${kind} on ${account.name}?`,
    body: <p class="muted">{lifted}</p>,
    submit: "Lift it",
    harmless: true,
    run: () => callApi("DELETE", sanctionPath(account, kind)),
    done: `${account.name} is no longer ${state}.`,
  };
}

/** Imposing or lifting each sanction, as far as someone of this role may. */
export function sanctionActs(role: Role | undefined, account: AdminAccount): Act[] {
  if (!outranks(role, account.role)) return [];
  return [
    (account.muted ? lift : impose)(account, "mute"),
    (account.banned ? lift : impose)(account, "ban"),
  ];
}

export function removeLine(id: number, text?: string): Act {
  return {
    label: "Remove line",
    Icon: Trash2,
    question: "Remove this line?",
    body: (
      <>
        {text && <blockquote class="staff-quote">{text}</blockquote>}
        <p class="muted">It goes from the chat for everyone, and cannot be put back.</p>
      </>
    ),
    submit: "Remove it",
    run: () => callApi("DELETE", `/admin/lines/${id}`),
    done: "The line is removed.",
  };
}
