import { X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { singlePress } from "../../boards/single_press.ts";
import { shieldTap } from "../../boards/tap_shield.ts";
import { focusContent } from "../../frame/arrival.ts";
import type { NewLogins, Roster } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { randomId } from "../../random_id.ts";
import { announce } from "../../ui/announce.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { Panel } from "../../ui/panel.tsx";
import { count } from "../../ui/words.ts";
import { FileButton } from "./file_button.tsx";
import { LoginSlips } from "./login_slips.tsx";
import { useLogins } from "./logins.ts";
import { useNote } from "./use_note.ts";
import { useRequest } from "./use_request.ts";

type People = Roster["people"];

const MAX_FILE_BYTES = 100_000;
/** Every password is hashed, slowly on purpose. */
const MAKING_TIMEOUT_MS = 300_000;
/** How the files of Excel, Numbers and LibreOffice begin, and those of Excel before 2007. */
const WORKBOOK_SIGNATURES = ["80,75,3,4", "208,207,17,224"];

async function textOfList(file: File): Promise<string> {
  const start = new Uint8Array(await file.slice(0, 4).arrayBuffer());
  if (WORKBOOK_SIGNATURES.includes(start.join())) {
    throw new Error(
      `${file.name} is no CSV file: save it as CSV, or copy its cells and paste them`,
    );
  }
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is too large for a list of names`);
  const { textOfBlob } = await import("../../ui/decode_text.ts");
  return textOfBlob(file);
}

function ListForm(props: {
  text: string;
  onInput(text: string): void;
  onRead(people: People): void;
}) {
  const request = useRequest();
  const read = async (text: string) =>
    props.onRead((await callApi<Roster>("POST", "/admin/roster", { text })).people);
  const readFile = async (file: File) => {
    const text = await textOfList(file);
    props.onInput(text);
    await read(text);
  };
  return (
    <Panel
      title="Who is joining?"
      text="Up to 100 people, one to a line, or cells from a spreadsheet. You check the names before any account is made."
    >
      <form class="form" onSubmit={request.onSubmit(() => read(props.text))}>
        <label class="field">
          List of people
          <textarea
            rows={9}
            required
            spellcheck={false}
            placeholder={"Ada Lovelace\nTuring, Alan"}
            value={props.text}
            onInput={(event) => props.onInput(event.currentTarget.value)}
          />
        </label>
        <FormRefusal text={request.refusal} />
        <div class="row">
          <button type="submit" class="button primary">
            Propose names
          </button>
          <FileButton
            label="Choose a CSV file"
            accept=".csv,.tsv,.txt,text/csv,text/plain"
            onPick={(file) => request.run(() => readFile(file))}
          />
        </div>
      </form>
    </Panel>
  );
}

/** While the answer with the passwords is on its way, leaving the page would lose them. */
function useLeaveWarning(active: boolean): void {
  useEffect(() => {
    if (!active) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [active]);
}

function Preview(props: { people: People; onChange(people: People): void; make(): Promise<void> }) {
  const { people, onChange } = props;
  const request = useRequest();
  useLeaveWarning(request.busy);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    shieldTap();
    list.current?.focus({ preventScroll: true });
  }, []);
  const rename = (place: number, name: string) =>
    onChange(people.map((row, at) => (at === place ? { ...row, name } : row)));
  return (
    <Panel
      title="Check the names"
      text="Everyone on the site sees these names: 3 to 20 letters, digits, - or _. Remove any row that is no person, such as a title."
    >
      <form onSubmit={request.onSubmit(props.make)}>
        <fieldset class="stack" disabled={request.busy}>
          <ul ref={list} class="rows roster" aria-label="People" tabIndex={-1}>
            {people.map(({ person, name, namesake }, place) => (
              <li key={place}>
                <span class="what">
                  {person}
                  {namesake && (
                    <small class="loss">{namesake} is a member already. The same person?</small>
                  )}
                </span>
                <input
                  type="text"
                  aria-label={`Name for ${person}`}
                  required
                  pattern="[A-Za-z0-9][A-Za-z0-9_\-]{2,19}"
                  title="3 to 20 letters from A to Z, digits, - or _"
                  maxLength={20}
                  autocomplete="off"
                  spellcheck={false}
                  value={name}
                  onInput={(event) => rename(place, event.currentTarget.value.trim())}
                />
                <button
                  type="button"
                  class="button quiet icon"
                  aria-label={`Remove ${person}`}
                  onClick={singlePress(() => onChange(people.filter((_, at) => at !== place)))}
                >
                  <X />
                </button>
              </li>
            ))}
          </ul>
          <FormRefusal text={request.refusal} />
          <div class="row">
            <button type="submit" class="button primary">
              {request.busy ? "Making the accounts…" : `Make ${count(people.length, "account")}`}
            </button>
            <button type="button" class="button" onClick={singlePress(() => onChange([]))}>
              Back to the list
            </button>
          </div>
        </fieldset>
      </form>
    </Panel>
  );
}

export function AddMembers() {
  const text = useNote<string>("list");
  const preview = useNote<People>("preview");
  const key = useNote<string>("key");
  const logins = useLogins();
  const people = preview.value ?? [];
  const setPeople = (rows: People) => {
    preview.value = rows;
  };
  const make = async () => {
    const names = people.map(({ name }) => name);
    // With it a second try gets the passwords whose first answer was lost.
    key.value ??= randomId();
    const body = { names, key: key.value };
    const answer = await callApi<NewLogins>("POST", "/admin/members", body, MAKING_TIMEOUT_MS);
    const made = answer.logins.map((login, place) => ({
      ...login,
      person: people[place]?.person ?? login.name,
    }));
    logins.value = [...(logins.peek() ?? []), ...made];
    text.value = undefined;
    preview.value = undefined;
    key.value = undefined;
    announce(`Made ${count(made.length, "account")}.`);
    focusContent();
    scrollTo(0, 0);
  };
  return (
    <>
      {logins.value && (
        <LoginSlips
          logins={logins.value}
          onDismiss={() => {
            logins.value = undefined;
          }}
        />
      )}
      {people.length > 0 ? (
        <Preview people={people} onChange={setPeople} make={make} />
      ) : (
        <ListForm
          text={text.value ?? ""}
          onInput={(typed) => {
            text.value = typed;
          }}
          onRead={setPeople}
        />
      )}
    </>
  );
}
