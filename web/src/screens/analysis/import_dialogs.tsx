import { FileUp } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { isForField } from "../../boards/shortcuts.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Checkbox, FormRefusal } from "../../ui/form.tsx";
import { GamesDialog } from "./games_dialog.tsx";
import { ImportProgress } from "./import_progress.tsx";
import type { Importer } from "./importer.ts";
import type { OpenStudy } from "./open_study.ts";
import { SiteImport } from "./site_import.tsx";

/** A paste or a dropped file anywhere on the page is an import. */
function useDrops(importer: Importer): void {
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const paste = (event: ClipboardEvent) => {
      const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
      if (source && !isForField(event)) void importer.read(source);
    };
    const over = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    const drop = async (event: DragEvent) => {
      over(event);
      for (const file of Array.from(event.dataTransfer?.files ?? [])) {
        await importer.read(file);
        if (importer.refusal.peek()) break;
      }
    };
    addEventListener("paste", paste, { signal });
    addEventListener("dragover", over, { signal });
    addEventListener("drop", drop, { signal });
    return () => leaving.abort();
  }, [importer]);
}

function TextDialog({ importer }: { importer: Importer }) {
  const picker = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    void importer.read(importer.text.value);
  };
  const pick = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) void importer.read(file);
    // The same file may be chosen again, once it has been mended.
    input.value = "";
  };
  return (
    <Dialog title="Import" onClose={() => importer.show(undefined)}>
      <form class="exchange" onSubmit={submit}>
        <label class="field">
          FEN or PGN
          <textarea
            rows={9}
            spellcheck={false}
            placeholder="1. e4 e5 2. Nf3 Nc6"
            value={importer.text.value}
            onInput={(event) => {
              importer.text.value = event.currentTarget.value;
            }}
          />
        </label>
        <Checkbox
          checked={importer.joining.value}
          onChange={(checked) => {
            importer.joining.value = checked;
          }}
        >
          Add several games to this study, not to a new one
        </Checkbox>
        <FormRefusal text={importer.refusal.value} />
        <ImportProgress importer={importer} />
        <div class="row">
          <button type="submit" class="button primary" aria-disabled={importer.busy.value}>
            Open
          </button>
          <button type="button" class="button" onClick={() => picker.current?.click()}>
            <FileUp /> Choose a file
          </button>
          <input ref={picker} type="file" hidden onChange={(event) => pick(event.currentTarget)} />
        </div>
        <p class="muted">You can also paste, or drop a file, anywhere on the page.</p>
      </form>
      <SiteImport />
    </Dialog>
  );
}

export function ImportDialogs({ open, importer }: { open: OpenStudy; importer: Importer }) {
  useDrops(importer);
  if (importer.dialog.value === "text") return <TextDialog importer={importer} />;
  return importer.dialog.value ? <GamesDialog open={open} importer={importer} /> : null;
}
