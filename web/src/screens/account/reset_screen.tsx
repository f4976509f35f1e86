import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { PasswordReset, ResetSubject } from "../../net/api.gen.ts";
import { ApiFailure, callApi } from "../../net/api.ts";
import type { Hello } from "../../net/protocol.gen.ts";
import { Form } from "../../ui/form.tsx";
import { Loading } from "../../ui/message.tsx";
import { useGuestActivity } from "./carry_over.tsx";
import { EntryPage, WhomToAsk } from "./entry_page.tsx";
import { NewPassword } from "./new_password.tsx";

function Unusable({ title, text }: { title: string; text: string }) {
  return (
    <EntryPage title={title} text={text}>
      <p>
        <WhomToAsk />
      </p>
    </EntryPage>
  );
}

/** Whose link it is; null if nobody's, and undefined while the server has not said. */
function useSubject(token: string): string | null | undefined {
  const [name, setName] = useState<string | null>();
  useEffect(() => {
    callApi<ResetSubject>("POST", "/password-reset/check", { token }).then(
      (subject) => setName(subject.name),
      (error) => error instanceof ApiFailure && error.code === "not-found" && setName(null),
    );
  }, [token]);
  return name;
}

function Reset({ token }: { token: string }) {
  const client = useClient();
  const { hello, shutOut } = client.connection;
  const subject = useSubject(token);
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
  if (subject === null) {
    const text = "It has been used, has expired or is not whole. Ask for a new one.";
    return <Unusable title="This link does not work" text={text} />;
  }
  return (
    <EntryPage
      title="Choose a new password"
      text={`You are then logged in here${subject ? ` as ${subject}` : ""}, and logged out everywhere else.`}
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
  return <Unusable title="This link is not whole" text="Copy all of it, or ask for a new one." />;
}
