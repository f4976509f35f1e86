import "./login_slips.css";
import { Check, Download, Printer } from "lucide-preact";
import { singlePress } from "../../boards/single_press.ts";
import { site } from "../../site.ts";
import { onLoopback } from "../../tournament/wording.ts";
import { Panel } from "../../ui/panel.tsx";
import { saveFile } from "../../ui/save_file.ts";
import { count } from "../../ui/words.ts";
import { ActButton } from "./act_controls.tsx";
import type { Act } from "./acts.tsx";
import { type Login, loginsCsv } from "./logins.ts";

const DISMISS: Act = {
  label: "Done",
  Icon: Check,
  question: "Forget these passwords?",
  body: (
    <p class="muted">
      They cannot be shown again. The accounts stay, and anyone who loses a password can be given a
      reset link.
    </p>
  ),
  submit: "Forget them",
  run: async () => {},
  done: "The passwords are forgotten.",
};

export function LoginSlips({ logins, onDismiss }: { logins: Login[]; onDismiss(): void }) {
  const download = () => saveFile("logins.csv", loginsCsv(logins, location.origin));
  return (
    <Panel
      title={`${count(logins.length, "login")} to hand out`}
      text="Print or download them now. Only this tab has the passwords, until you close it, log out or press Done."
    >
      <div class="row">
        <button type="button" class="button primary" onClick={singlePress(() => print())}>
          <Printer /> Print
        </button>
        <button type="button" class="button" onClick={singlePress(download)}>
          <Download /> Download CSV
        </button>
        <ActButton act={DISMISS} onDone={onDismiss} />
      </div>
      {onLoopback() && (
        <p class="muted">
          The address on these slips works only on this computer. Tell people the one that reaches
          it from theirs.
        </p>
      )}
      <ul class="login-slips" aria-label="Logins">
        {logins.map(({ person, name, password }) => (
          <li key={name}>
            <small>{site.value.name}</small>
            <strong>{person}</strong>
            <dl>
              <dt>Address</dt>
              <dd>{location.origin}</dd>
              <dt>Name</dt>
              <dd>
                <code>{name}</code>
              </dd>
              <dt>Password</dt>
              <dd>
                <code>{password}</code>
              </dd>
            </dl>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
