import type { ReadonlySignal } from "@preact/signals";
import { useClient } from "../../client.ts";
import { focusContent } from "../../frame/arrival.ts";
import { site } from "../../site.ts";
import { Form } from "../../ui/form.tsx";
import { Loading } from "../../ui/message.tsx";
import { useCredentials } from "./credentials.tsx";
import { EntryPage, WhomToAsk } from "./entry_page.tsx";

const REGISTER = {
  title: "Register",
  path: "/register",
  text: "Play rated games, from any device.",
  closedText: "This site is for its members. Join with the code that you were given.",
  question: "New here?",
};

const LOG_IN = {
  title: "Log in",
  path: "/login",
  text: "Your games and ratings, on any device.",
  closedText: "This site is for its members.",
  question: "Already registered?",
};

/** Whether a closed site shows the login in place of the page at this address. */
function standsIn({ pathname }: URL): boolean {
  return ![REGISTER.path, LOG_IN.path].includes(pathname.replace(/\/$/, ""));
}

/** The address of the other form, which keeps the invitation code and the page to return to. */
function switchTo(path: string, url: URL): string {
  const query = standsIn(url)
    ? `?${new URLSearchParams({ back: url.pathname + url.search + url.hash })}`
    : url.search;
  return path + query;
}

function untilLetIn(shutOut: ReadonlySignal<boolean>): Promise<void> {
  let stop: () => void;
  return new Promise<void>((done) => {
    stop = shutOut.subscribe((out) => void (out || done()));
  }).then(() => stop());
}

function Help({ question, answer }: { question: string; answer: string }) {
  return (
    <details class="entry-help">
      <summary>{question}</summary>
      <p>{answer}</p>
      <p>
        <WhomToAsk />
      </p>
    </details>
  );
}

/** Registering and logging in. Both lead back to the page that sent the visitor here. */
function EntryScreen({ registering }: { registering: boolean }) {
  const { me, connection, router } = useClient();
  const [way, other] = registering ? [REGISTER, LOG_IN] : [LOG_IN, REGISTER];
  const { fields, enter } = useCredentials(registering);
  if (!me.value && !connection.shutOut.value) return <Loading />;
  const { access } = site.value;
  const url = router.url.value;
  const otherWay = (
    <>
      {other.question} <a href={switchTo(other.path, url)}>{other.title}</a>
    </>
  );
  if (registering && access === "members") {
    return (
      <EntryPage
        title="Members only"
        text="This site's admins make its accounts."
        otherwise={otherWay}
      >
        <p>
          <WhomToAsk />
        </p>
      </EntryPage>
    );
  }
  const submit = async (field: (name: string) => string) => {
    await enter(field);
    await untilLetIn(connection.shutOut);
    if (standsIn(url)) focusContent();
    else router.goBack();
  };
  return (
    <EntryPage
      title={way.title}
      text={access === "open" ? way.text : way.closedText}
      otherwise={
        access === "members" ? (
          <>
            No account yet? <WhomToAsk />
          </>
        ) : (
          otherWay
        )
      }
    >
      <Form submit={way.title} onSubmit={submit}>
        {fields}
      </Form>
      {!registering && (
        <Help
          question="Forgot password?"
          answer="An admin can send you a link with which you choose a new one."
        />
      )}
      {registering && access === "invitation" && (
        <Help question="No code?" answer="An admin can give you one." />
      )}
    </EntryPage>
  );
}

export function LoginScreen() {
  return <EntryScreen registering={false} />;
}

export function RegisterScreen() {
  return <EntryScreen registering />;
}
