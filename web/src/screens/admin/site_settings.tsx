import { useEffect, useState } from "preact/hooks";
import type { SiteAccess, SiteChoices, SiteInfo } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { site } from "../../site.ts";
import { Checkbox, FormRefusal } from "../../ui/form.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Awaiting, useResource } from "../../ui/resource.tsx";
import { Invitation } from "./invitation.tsx";
import { SiteLogo } from "./site_logo.tsx";
import { useNote } from "./use_note.ts";
import { useRequest } from "./use_request.ts";

const ACCESS: [SiteAccess, title: string, text: string][] = [
  ["open", "Open", "Anyone can look around, and register."],
  ["invitation", "By invitation code", "Only members come in. Anyone with the code can register."],
  ["members", "Members only", "Only members come in. Admins make their accounts."],
];

interface PartProps {
  choices: SiteChoices;
  change(changes: Partial<SiteChoices>): void;
}

function Identity({ choices, change }: PartProps) {
  return (
    <Panel title="Name and welcome">
      <label class="field">
        Site name
        <input
          type="text"
          required
          maxLength={40}
          value={choices.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
      </label>
      <label class="field">
        Welcome text
        <textarea
          rows={3}
          maxLength={600}
          value={choices.welcome ?? ""}
          onInput={(event) => change({ welcome: event.currentTarget.value || null })}
        />
        <small>On the home page, and on the login page of a closed site.</small>
      </label>
      <label class="field">
        Contact
        <input
          type="text"
          maxLength={200}
          placeholder="Ms Okafor, room 12, or chess@school.example"
          value={choices.contact ?? ""}
          onInput={(event) => change({ contact: event.currentTarget.value || null })}
        />
        <small>Whom to ask for an account or a new password. Outsiders see it too.</small>
      </label>
    </Panel>
  );
}

function Access({ choices, change }: PartProps) {
  const { access, guests, guest_chat } = choices;
  const open = access === "open";
  return (
    <Panel title="Who may come in">
      <fieldset class="access-choice" aria-label="Access">
        {ACCESS.map(([value, title, text]) => (
          <label key={value}>
            <input
              type="radio"
              name="access"
              checked={value === access}
              onChange={() => change({ access: value })}
            />
            <strong>{title}</strong> <small class="muted">{text}</small>
          </label>
        ))}
      </fieldset>
      <Checkbox checked={open && guests} disabled={!open} onChange={(on) => change({ guests: on })}>
        Guests may play without registering
      </Checkbox>
      <Checkbox
        checked={open && guests && guest_chat}
        disabled={!open || !guests}
        onChange={(on) => change({ guest_chat: on })}
      >
        Guests may chat
      </Checkbox>
      {!open && site.value.access === "open" && (
        <p>Saving shuts every guest out at once, also in the middle of a game.</p>
      )}
    </Panel>
  );
}

function Settings() {
  // Only what was changed is kept, so that another admin's changes to the rest are not undone.
  const draft = useNote<Partial<SiteChoices>>("site");
  const [saved, setSaved] = useState(false);
  const request = useRequest();
  const { logo: _, ...present } = site.value;
  const choices = { ...present, ...draft.value };
  const unsaved = JSON.stringify(choices) !== JSON.stringify(present);
  const change = (changes: Partial<SiteChoices>) => {
    const fields = Object.entries({ ...draft.value, ...changes });
    draft.value = Object.fromEntries(
      fields.filter(([key, value]) => value !== present[key as keyof SiteChoices]),
    );
    setSaved(false);
  };
  const save = async () => {
    if (!unsaved) return;
    const sent = draft.peek();
    const { logo, ...wanted } = { ...(await callApi<SiteInfo>("GET", "/site")), ...sent };
    const tidy: SiteChoices = {
      ...wanted,
      name: wanted.name.trim(),
      welcome: wanted.welcome?.trim() || null,
      contact: wanted.contact?.trim() || null,
    };
    await callApi("PUT", "/admin/site", tidy);
    site.value = { ...wanted, ...tidy, logo };
    if (draft.peek() === sent) draft.value = undefined;
    setSaved(true);
  };
  return (
    <>
      <form class="stack" onSubmit={request.onSubmit(save)}>
        <Identity choices={choices} change={change} />
        <Access choices={choices} change={change} />
        <div class={`card row site-save ${unsaved ? "unsaved" : ""}`}>
          <FormRefusal text={request.refusal} />
          <button type="submit" class={unsaved ? "button primary" : "button"}>
            Save
          </button>
          {unsaved && (
            <button
              type="button"
              class="button"
              onClick={() => {
                draft.value = undefined;
              }}
            >
              Discard
            </button>
          )}
          <p role="status" class={saved && !unsaved ? "gain" : "muted"}>
            {unsaved ? "Not saved yet" : saved ? "Saved" : "No changes"}
          </p>
        </div>
      </form>
      {choices.access === "invitation" && <Invitation inForce={present.access === "invitation"} />}
      <SiteLogo />
    </>
  );
}

/** Waits for the server's word, since what the browser remembers of the site may be old. */
export function SiteSettings() {
  const latest = useResource<SiteInfo>("/site");
  useEffect(() => {
    if (latest.value) site.value = latest.value;
  }, [latest.value]);
  return latest.value ? <Settings /> : <Awaiting of={latest} />;
}
