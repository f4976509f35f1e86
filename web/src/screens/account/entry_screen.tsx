import "./entry.css";
import { useClient } from "../../client.ts";
import type { Credentials } from "../../net/api.gen.ts";
import { Field, Form } from "../../ui/form.tsx";
import { Loading } from "../../ui/message.tsx";
import { useTitle } from "../../ui/title.ts";
import { CarryOver, useGuestActivity } from "./carry_over.tsx";
import { NewPassword } from "./new_password.tsx";

const REGISTER = {
  title: "Register",
  path: "/register",
  text: "Play rated games, from any device.",
  question: "New here?",
};

const LOG_IN = {
  title: "Log in",
  path: "/login",
  text: "Your games and ratings, on any device.",
  question: "Already registered?",
};

/** Registering and logging in. Both lead back to the page that sent the visitor here. */
function EntryScreen({ registering }: { registering: boolean }) {
  const client = useClient();
  const [way, other] = registering ? [REGISTER, LOG_IN] : [LOG_IN, REGISTER];
  useTitle(way.title);
  const activity = useGuestActivity();
  if (!client.me.value) return <Loading />;
  const enter = async (field: (name: string) => string) => {
    const credentials: Credentials = {
      name: field("name").trim(),
      password: field("password"),
      carry_over: activity === "none" ? undefined : field("carry") !== "",
    };
    await client.changeSession("POST", way.path, credentials);
    client.router.goBack();
  };
  return (
    <main class="page entry">
      <div class="card panel">
        <h1>{way.title}</h1>
        <p class="muted">{way.text}</p>
        <Form submit={way.title} onSubmit={enter}>
          <Field
            label="Name"
            name="name"
            autocomplete="username"
            hint={registering ? "3 to 20 letters, digits, - or _" : undefined}
          />
          {registering ? (
            <NewPassword label="Password" name="password" />
          ) : (
            <Field label="Password" name="password" autocomplete="current-password" />
          )}
          {activity !== "none" && <CarryOver guest={client.me.value.name} activity={activity} />}
        </Form>
      </div>
      <p class="muted">
        {other.question} <a href={client.router.withReturn(other.path)}>{other.title}</a>
      </p>
    </main>
  );
}

export function LoginScreen() {
  return <EntryScreen registering={false} />;
}

export function RegisterScreen() {
  return <EntryScreen registering />;
}
