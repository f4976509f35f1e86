import { useClient } from "../../client.ts";
import type { Library } from "./storage/library.ts";
import { nameOf, type Study } from "./storage/study.ts";
import { downloadStudy } from "./study_export.ts";

/** Stays for as long as any study has changes that the browser has not stored. */
export function StorageWarnings({ library }: { library: Library }) {
  const client = useClient();
  const { unsaved, unreadable, studies } = library;
  const download = (study: Study) =>
    client.attempt(library.games(study.id).then((games) => downloadStudy(study, games)));
  return (
    <>
      {unreadable.value && unsaved.value.size === 0 && (
        <p class="form-refusal" role="alert">
          Your studies cannot be read: {unreadable.value}.
        </p>
      )}
      {[...unsaved.value].map(([id, cause]) => {
        const study = studies.value.find((each) => each.id === id);
        return (
          <div key={id} class="form-refusal unsaved" role="alert">
            <p>
              {study ? `“${nameOf(study)}” is not saved` : "A study is not deleted yet"}: {cause}.
            </p>
            {study && (
              <button type="button" class="button" onClick={() => download(study)}>
                Download it
              </button>
            )}
            <button type="button" class="button" onClick={() => library.flush()}>
              Try again
            </button>
          </div>
        );
      })}
    </>
  );
}
