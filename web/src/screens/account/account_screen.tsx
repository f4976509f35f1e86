import { Download } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { Deletion, PasswordChange, RelationList, TokenList } from "../../net/api.gen.ts";
import { API } from "../../net/api.ts";
import { Avatar } from "../../people/avatar.tsx";
import { RELATIONS_EXPLAINED, setRelation } from "../../people/moderation.tsx";
import { BotMark, PlayerLink } from "../../people/player_link.tsx";
import { playerPath, tablePath } from "../../router.ts";
import { seatOf } from "../../table/seats.ts";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { Field, Form } from "../../ui/form.tsx";
import { Loading } from "../../ui/message.tsx";
import { Panel } from "../../ui/panel.tsx";
import { type Resource, Rows, useResource } from "../../ui/resource.tsx";
import { useTitle } from "../../ui/title.ts";
import { BotAccount } from "./bot_account.tsx";
import { NewPassword } from "./new_password.tsx";
import { TOKENS_PATH, Tokens } from "./tokens.tsx";

/** Calls a part of the API after which we are a new guest, and goes home. */
function useLeave() {
  const client = useClient();
  return async (...request: Parameters<typeof client.changeSession>) => {
    await client.changeSession(...request);
    client.router.go("/");
  };
}

function GuestPanel() {
  return (
    <Panel
      title="You are playing as a guest"
      text="Register to choose a name, play rated games and log in elsewhere. Your games stay yours."
    >
      <div class="row">
        <a class="button primary" href="/register">
          Register
        </a>
        <a class="button" href="/login">
          Log in
        </a>
      </div>
    </Panel>
  );
}

function Logins() {
  const client = useClient();
  const leave = useLeave();
  return (
    <div class="row">
      <button
        type="button"
        class="button"
        onClick={() => client.attempt(leave("DELETE", "/session"))}
      >
        Log out
      </button>
      <ConfirmButton
        label="Log out everywhere"
        question="Log out everywhere?"
        onConfirm={() => leave("DELETE", "/sessions")}
      >
        <p class="muted">Every browser is logged out, and every API token stops working.</p>
      </ConfirmButton>
    </div>
  );
}

function Password({ tokens }: { tokens: Resource<TokenList> }) {
  const client = useClient();
  const change = (field: (name: string) => string) => {
    const request: PasswordChange = {
      password: field("present"),
      new_password: field("new"),
      keep_tokens: field("keep") !== "",
    };
    return client.changeSession("PUT", "/account/password", request);
  };
  return (
    <Panel
      title="Password"
      text="Changing it logs out your other browsers, and ends your API tokens."
    >
      <Form submit="Change password" done="Your password is changed." onSubmit={change}>
        <Field label="Present password" name="present" autocomplete="current-password" />
        <NewPassword label="New password" name="new" />
        {!!tokens.value?.tokens.length && (
          <label class="inline-field">
            <input type="checkbox" name="keep" /> Keep my API tokens: I made each of them myself
          </label>
        )}
      </Form>
    </Panel>
  );
}

function Relations() {
  const client = useClient();
  const list = useResource<RelationList>("/account/relations");
  return (
    <Panel title="Muted and blocked" text={RELATIONS_EXPLAINED}>
      <Rows of={list} empty="Nobody. Use a line of chat or a profile to add someone.">
        {({ relations }) =>
          relations.map(({ account, kind }) => (
            <li key={account.id}>
              <span class="what">
                <PlayerLink account={account} />
              </span>
              <button
                type="button"
                class="button"
                onClick={() => client.attempt(setRelation(account).then(list.reload))}
              >
                {kind === "mute" ? "Unmute" : "Unblock"}
              </button>
            </li>
          ))
        }
      </Rows>
    </Panel>
  );
}

function Data({ guest }: { guest: boolean }) {
  const client = useClient();
  const leave = useLeave();
  const me = client.account.value;
  const held = client.lobby.value?.mine.find(
    ({ host, seats }) => host.id === me || seatOf(seats, me),
  );
  const remove = async (field: (name: string) => string) => {
    const request: Deletion = guest ? {} : { password: field("password") };
    await leave("POST", "/account/delete", request);
    client.notice.value = { text: "Your account is deleted." };
  };
  return (
    <Panel
      title="Your data"
      text="Take a copy of all that this server keeps about you, or remove it."
    >
      <div class="row">
        <a class="button" href={`${API}/account/export`} download="sixfold-account.json">
          <Download /> Export
        </a>
        <ConfirmButton label="Delete account" question="Delete your account?" onConfirm={remove}>
          <p class="muted">
            Your ratings, puzzles, chat, groups, follows and notifications go for good. Your games
            stay, with “Deleted player” in your seat.
          </p>
          {held && (
            <p>
              First finish or leave{" "}
              <a href={tablePath(held.id)}>your table of {client.rulesTitle(held.rules)}</a>.
            </p>
          )}
          {!guest && <Field label="Password" name="password" autocomplete="current-password" />}
        </ConfirmButton>
      </div>
    </Panel>
  );
}

export function AccountScreen() {
  useTitle("Your account");
  const me = useClient().me.value;
  const tokens = useResource<TokenList>(me?.guest ? undefined : TOKENS_PATH);
  if (!me) return <Loading />;
  return (
    <main class="page narrow">
      <div class="page-head">
        <div class="identity">
          <Avatar account={me} />
          <div>
            <h1>
              {me.name}
              <BotMark account={me} />
            </h1>
            <p class="muted">
              <a href={playerPath(me.id)}>Your profile and games</a>
            </p>
          </div>
        </div>
        {!me.guest && <Logins />}
      </div>
      {me.guest ? <GuestPanel /> : <Password tokens={tokens} />}
      <Relations />
      {!me.guest && <BotAccount bot={me.bot ?? false} />}
      {!me.guest && <Tokens list={tokens} />}
      <Data guest={me.guest} />
    </main>
  );
}
