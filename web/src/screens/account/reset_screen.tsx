import { useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { PasswordReset } from "../../net/api.gen.ts";
import type { Hello } from "../../net/protocol.gen.ts";
import { Form } from "../../ui/form.tsx";
import { Loading } from "../../ui/message.tsx";
import { useGuestActivity } from "./carry_over.tsx";
import { EntryPage, WhomToAsk } from "./entry_page.tsx";
import { NewPassword } from "./new_password.tsx";

function Reset({ token }: { token: string }) {
  const client = useClient();
  const { hello, shutOut } = client.connection;
  const activity = useGuestActivity();
  const [changed, setChanged] = useState<{ after?: Hello }>();
  const reset = async (field: (name: string) => string) => {
    const after = hello.peek();
    const request: PasswordReset = { token, new_password: field("password") };
    await client.changeSession("POST", "/password-reset", request);
    setChanged({ after });
  };
  if (changed ? hello.value === changed.after : !hello.value && !shutOut.value) return <Loading />;
  if (changed) {
    return (
      <EntryPage
        title="Your password is changed"
        text={`You are logged in as ${client.me.value?.name}.`}
      >
        <a class="button primary" href="/">
          Go to the home page
        </a>
      </EntryPage>
    );
  }
  return (
    <EntryPage
      title="Choose a new password"
      text="You are then logged in here, and logged out everywhere else."
      otherwise={
        <>
          Need a new link? <WhomToAsk />
        </>
      }
    >
      <Form submit="Set the password" onSubmit={reset}>
        <NewPassword label="New password" name="password" />
        {activity !== "none" && activity.length > 0 && (
          <small class="muted">
            The guest in this browser has {activity.join(", ")}, and is left behind. To keep that,
            open this link in a private window, and then log in here.
          </small>
        )}
      </Form>
    </EntryPage>
  );
}

/** Where an admin's reset link leads. */
export function ResetScreen() {
  const token = useClient().router.url.value.hash.slice(1);
  if (token) return <Reset key={token} token={token} />;
  return (
    <EntryPage title="This link is not whole" text="Copy all of it, or ask for a new one.">
      <p>
        <WhomToAsk />
      </p>
    </EntryPage>
  );
}
