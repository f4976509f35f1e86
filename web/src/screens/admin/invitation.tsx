import { RefreshCw } from "lucide-preact";
import type { Invitation as Code } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { CopyField } from "../../ui/copy_field.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Awaiting, useResource } from "../../ui/resource.tsx";
import { ActButton } from "./act_controls.tsx";
import type { Act } from "./acts.tsx";

const PATH = "/admin/invitation";

const RENEW: Act = {
  label: "Renew",
  Icon: RefreshCw,
  question: "Renew the invitation code?",
  body: <p class="muted">The present code and its link stop working. Members stay members.</p>,
  submit: "Renew the code",
  run: () => callApi("POST", PATH),
  done: "The code is renewed.",
};

export function Invitation({ inForce }: { inForce: boolean }) {
  const invitation = useResource<Code>(PATH);
  const code = invitation.value?.code;
  return (
    <Panel
      title="Invitation"
      text={`${inForce ? "Anyone" : "Once you have saved, anyone"} with this code or its link can register.`}
    >
      {code ? (
        <>
          <div class="row">
            <code class="invitation-code">{code.match(/.{1,4}/g)?.join("-")}</code>
            <ActButton act={RENEW} onDone={invitation.reload} />
          </div>
          <CopyField
            label="Invitation link"
            noun="link"
            text={`${location.origin}/register?code=${code}`}
          />
        </>
      ) : (
        <Awaiting of={invitation} />
      )}
    </Panel>
  );
}
