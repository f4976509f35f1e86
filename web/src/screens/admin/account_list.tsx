import { KeyRound, Shield } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { AdminAccount, OneTimeLink, Role } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { CopyField } from "../../ui/copy_field.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { formatDate, formatMoment } from "../../ui/words.ts";
import { AccountMarks, NameLink } from "./account_parts.tsx";
import { ActChoice } from "./act_controls.tsx";
import { type Act, outranks, sanctionActs } from "./acts.tsx";

const ROLES: [Role, string][] = [
  ["member", "Member"],
  ["moderator", "Moderator"],
  ["admin", "Admin"],
];

function changeRole({ id, name, role }: AdminAccount, own: boolean): Act {
  return {
    label: "Change role",
    Icon: Shield,
    question: `Which role should ${name} have?`,
    body: (
      <>
        <p class="muted">
          A moderator deals with reports, chat, mutes, bans and tables. An admin also runs the site,
          and can change anyone's role, yours too.
          {own && " If you step down, only another admin can give your role back."}
        </p>
        <label class="field">
          Role
          <select name="role">
            {ROLES.map(([value, text]) => (
              <option key={value} value={value} selected={value === role}>
                {text}
              </option>
            ))}
          </select>
        </label>
      </>
    ),
    submit: "Set the role",
    harmless: !own,
    run: (field) => callApi("PUT", `/admin/members/${id}/role`, { role: field("role") }),
    done: "The role is set.",
  };
}

function makeResetLink({ id, name }: AdminAccount, onMade: (link: OneTimeLink) => void): Act {
  return {
    label: "Reset password",
    Icon: KeyRound,
    question: `Make a password reset link for ${name}?`,
    body: (
      <p class="muted">
        Whoever opens it chooses the account's password, so give it to nobody else. It replaces any
        earlier link. The present password works until the link is used.
      </p>
    ),
    submit: "Make the link",
    harmless: true,
    run: () => callApi<OneTimeLink>("POST", `/admin/members/${id}/reset-link`).then(onMade),
    done: `Send this link to ${name}.`,
  };
}

function Manage({ account, onChange }: { account: AdminAccount; onChange(): void }) {
  const client = useClient();
  const role = client.role.value;
  const [link, setLink] = useState<OneTimeLink>();
  const acts = sanctionActs(role, account);
  if (role === "admin" && !account.guest) {
    acts.push(changeRole(account, account.id === client.account.value));
    if (outranks(role, account.role)) acts.push(makeResetLink(account, setLink));
  }
  return (
    <>
      <p class="row muted">
        <AccountMarks account={account} /> Joined {formatDate(account.joined)}
      </p>
      <ActChoice acts={acts} onDone={onChange} />
      {link && (
        <>
          <CopyField label="Reset link" noun="link" text={location.origin + link.path} />
          <small class="muted">It works once, until {formatMoment(link.expires_at)}.</small>
        </>
      )}
    </>
  );
}

export function AccountList(props: { accounts: AdminAccount[]; onChange(): void }) {
  const role = useClient().role.value;
  // The dialog is not a row's, because what is done in it may move the row or take it away.
  const [picked, setPicked] = useState<AdminAccount>();
  const managed = props.accounts.find(({ id }) => id === picked?.id) ?? picked;
  return (
    <>
      <ul class="card rows admin-rows">
        {props.accounts.map((account) => (
          <li key={account.id}>
            <span class="what">
              <span class="row">
                <NameLink {...account} /> <AccountMarks account={account} />
              </span>
              <span class="muted">
                Joined {formatDate(account.joined)}
                {account.seen !== null && ` · seen ${formatDate(account.seen)}`}
              </span>
            </span>
            {(role === "admin" || outranks(role, account.role)) && (
              <button
                type="button"
                class="button"
                aria-label={`Manage ${account.name}`}
                onClick={() => setPicked(account)}
              >
                Manage
              </button>
            )}
          </li>
        ))}
      </ul>
      {managed && (
        <Dialog title={managed.name} onClose={() => setPicked(undefined)}>
          <Manage account={managed} onChange={props.onChange} />
        </Dialog>
      )}
    </>
  );
}
