import { singlePress } from "../../boards/single_press.ts";
import { useClient } from "../../client.ts";
import type { AnnouncementRequest } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { FormRefusal } from "../../ui/form.tsx";
import { Panel } from "../../ui/panel.tsx";
import { DURATIONS, HOUR } from "./durations.ts";
import { useNote } from "./use_note.ts";
import { useRequest } from "./use_request.ts";

function Present({ text }: { text: string }) {
  const request = useRequest();
  const clear = () => request.run(() => callApi("DELETE", "/admin/announcement"));
  return (
    <Panel title="Shown now">
      <blockquote class="staff-quote">{text}</blockquote>
      <FormRefusal text={request.refusal} />
      <div class="row">
        <button type="button" class="button" onClick={singlePress(clear)}>
          Take it back
        </button>
      </div>
    </Panel>
  );
}

export function Announcement() {
  const present = useClient().connection.announcement.value;
  const draft = useNote<Required<AnnouncementRequest>>("announcement");
  const { text, minutes } = draft.value ?? { text: "", minutes: HOUR };
  const request = useRequest();
  const publish = async () => {
    const line = text.replace(/\s+/g, " ").trim();
    await callApi("PUT", "/admin/announcement", {
      text: line,
      minutes,
    } satisfies AnnouncementRequest);
    draft.value = undefined;
  };
  return (
    <>
      <Panel title="New announcement" text={present && "It replaces the one that is shown now."}>
        <form class="form" onSubmit={request.onSubmit(publish)}>
          <label class="field">
            Text
            <textarea
              rows={3}
              maxLength={500}
              required
              value={text}
              onInput={(event) => {
                draft.value = { text: event.currentTarget.value, minutes };
              }}
            />
          </label>
          <label class="inline-field">
            Show it for
            <select
              value={minutes}
              onChange={(event) => {
                draft.value = { text, minutes: Number(event.currentTarget.value) };
              }}
            >
              {DURATIONS.map(([value, words]) => (
                <option key={value} value={value}>
                  {words}
                </option>
              ))}
            </select>
          </label>
          <FormRefusal text={request.refusal} />
          <button type="submit" class="button primary" disabled={!text.trim()}>
            Show it to everyone
          </button>
        </form>
      </Panel>
      {present && <Present text={present} />}
    </>
  );
}
