import { ScrollText } from "lucide-preact";
import type { AuditEntry } from "../../net/api.gen.ts";
import { EmptyState } from "../../ui/empty_state.tsx";
import { formatMoment } from "../../ui/words.ts";
import { NameLink } from "./account_parts.tsx";
import { Paged, usePage } from "./paged.tsx";

/** `@` stands for the account that the act concerned. */
const WORDING: Record<AuditEntry["act"], string> = {
  ban: "banned @",
  unban: "lifted the ban on @",
  mute: "muted @",
  unmute: "lifted the mute on @",
  "close-report": "closed a report about @",
  "remove-line": "removed a line by @",
  "end-table": "ended a table",
  announce: "made an announcement",
  "clear-announcement": "took the announcement back",
  role: "set the role of @",
  "reset-link": "made a password reset link for @",
  "reset-password": "set the password of @",
  "add-member": "made the account @",
  site: "changed the site's settings",
  logo: "changed the logo",
  "invitation-code": "renewed the invitation code",
  "import-puzzles": "imported puzzles",
};

function Entry({ entry: { at, actor, act, account, name, detail } }: { entry: AuditEntry }) {
  const [words, after] = WORDING[act].split("@");
  const subject = account && name ? <NameLink id={account} name={name} /> : "a deleted player";
  return (
    <li>
      <span class="what">
        <span>
          <strong>{actor ?? "The command line"}</strong> {words}
          {after !== undefined && subject}
        </span>
        <span class="muted">
          {formatMoment(at)}
          {detail && (
            <>
              {" "}
              · <bdi>{detail}</bdi>
            </>
          )}
        </span>
      </span>
    </li>
  );
}

export function AuditLog() {
  const page = usePage<AuditEntry>("/admin/audit");
  return (
    <Paged of={page} empty={<EmptyState Icon={ScrollText} title="Nothing has been done yet" />}>
      {(entries) => (
        <ul class="card rows admin-rows">
          {entries.map((entry) => (
            <Entry key={entry.id} entry={entry} />
          ))}
        </ul>
      )}
    </Paged>
  );
}
