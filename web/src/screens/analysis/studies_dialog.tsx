import "./study_lists.css";
import { Plus } from "lucide-preact";
import { useRef } from "preact/hooks";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { count, formatDate } from "../../ui/words.ts";
import type { OpenStudy } from "./open_study.ts";
import { nameOf, newStudy, type Study } from "./storage/study.ts";

const MAX_NAME = 100;

function StudyRow({ open, study, onChosen }: { open: OpenStudy; study: Study; onChosen(): void }) {
  const current = study.id === open.study.value.id;
  const choose = async () => {
    if (!current) await open.open(study);
    onChosen();
  };
  return (
    <li>
      <button
        type="button"
        class="entry"
        aria-current={current}
        autofocus={current}
        onClick={choose}
      >
        <strong>{nameOf(study)}</strong>
        <span />
        <span class="muted">
          {count(study.size, "game")} · {formatDate(study.updated)}
        </span>
      </button>
      <ConfirmButton
        label="Delete"
        question={`Delete ${nameOf(study)}?`}
        onConfirm={() => open.deleteStudy(study)}
      >
        <p>The study and its {count(study.size, "game")} are deleted for good.</p>
      </ConfirmButton>
    </li>
  );
}

/** Names the open study, and lists all that the browser has. */
export function StudiesDialog({ open, onClose }: { open: OpenStudy; onClose(): void }) {
  const field = useRef<HTMLInputElement>(null);
  const create = () => {
    const { name, size } = open.study.peek();
    if (name || size > 0) open.start(newStudy(""));
    open.rename("");
    field.current?.focus();
  };
  return (
    <Dialog title="Studies" onClose={onClose}>
      <div class="exchange">
        <form method="dialog">
          <label class="field">
            Name of this study
            <input
              ref={field}
              type="text"
              maxLength={MAX_NAME}
              placeholder={nameOf(open.study.value)}
              value={open.study.value.name}
              onInput={(event) => open.rename(event.currentTarget.value)}
            />
          </label>
        </form>
        <ul class="game-list">
          {open.library.studies.value.map((study) => (
            <StudyRow key={study.id} {...{ open, study }} onChosen={onClose} />
          ))}
        </ul>
        <div class="row">
          <button type="button" class="button" onClick={create}>
            <Plus /> New study
          </button>
        </div>
        <p class="muted">Studies are kept in this browser. Share downloads one as PGN.</p>
      </div>
    </Dialog>
  );
}
