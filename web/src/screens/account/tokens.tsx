import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { NewToken, Scope, TokenList, TokenRequest } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { CopyField } from "../../ui/copy_field.tsx";
import { Field, Form } from "../../ui/form.tsx";
import { Panel } from "../../ui/panel.tsx";
import { type Resource, Rows } from "../../ui/resource.tsx";
import { formatDate } from "../../ui/words.ts";

export const TOKENS_PATH = "/account/tokens";
const SCOPES: [Scope, string][] = [
  ["read", "Read your private data"],
  ["play", "Play, and run groups"],
  ["chat", "Chat, mute and report"],
];

export function Tokens({ list }: { list: Resource<TokenList> }) {
  const client = useClient();
  const bot = client.me.value?.bot ?? false;
  const made = useSignal<NewToken>();
  useEffect(() => {
    if (!list.value?.tokens.some(({ id }) => id === made.peek()?.token.id)) made.value = undefined;
  }, [list.value]);
  const create = async (field: (name: string) => string) => {
    const scopes = SCOPES.map(([scope]) => scope).filter(field);
    if (scopes.length === 0) throw new Error("choose at least one thing that the token may do");
    const request: TokenRequest = { label: field("label").trim(), scopes };
    made.value = await callApi<NewToken>("POST", TOKENS_PATH, request);
    list.reload();
  };
  const revoke = async (id: string) => {
    await client.attempt(callApi("DELETE", `${TOKENS_PATH}/${encodeURIComponent(id)}`));
    list.reload();
  };
  return (
    <Panel
      title="API tokens"
      text="A token lets a program act for you. It cannot manage your account. A bot, or a program made for Lichess, needs one that may play and chat."
    >
      <Rows of={list} empty="You have no tokens.">
        {({ tokens }) =>
          tokens.map(({ id, label, scopes, created_at }) => (
            <li key={id}>
              <span class="what">
                <strong>{label}</strong>
                <span class="muted">
                  {scopes.join(", ")} · {formatDate(created_at)}
                </span>
              </span>
              <button type="button" class="button" onClick={() => revoke(id)}>
                Revoke
              </button>
            </li>
          ))
        }
      </Rows>
      {made.value && (
        <CopyField label="Shown only this once" noun="token" text={made.value.secret} />
      )}
      <Form submit="Make a token" onSubmit={create}>
        <Field label="What it is for" name="label" maxLength={60} />
        <fieldset aria-label="Scopes">
          {SCOPES.map(([scope, text]) => (
            <label key={scope} class="inline-field">
              <input type="checkbox" name={scope} defaultChecked={bot && scope !== "read"} /> {text}
            </label>
          ))}
        </fieldset>
      </Form>
    </Panel>
  );
}
