import { useSignal } from "@preact/signals";
import { Check, Copy, Download } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { writePgn } from "../../engine/archive.ts";
import { causeOf } from "../../net/api.ts";
import { CopyField } from "../../ui/copy_field.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { saveFile } from "../../ui/save_file.ts";
import { gameOf } from "./study.ts";
import type { Workbench } from "./workbench.ts";

function Pgn({ bench }: { bench: Workbench }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const pgn = useSignal<{ text?: string; failure?: string; copied?: boolean }>({});
  useEffect(() => {
    void writePgn({ ...gameOf(bench.study.peek()), result: bench.result.peek() })
      .then(
        (text) => ({ text }),
        (error) => ({ failure: causeOf(error) }),
      )
      .then((written) => {
        pgn.value = written;
      });
  }, []);
  const { text = "", failure, copied } = pgn.value;
  const copy = async () => {
    // Where the clipboard is refused, the text is left selected for the keyboard.
    field.current?.select();
    const done = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    pgn.value = { text, copied: done };
  };
  return (
    <>
      <label class="field">
        PGN, with variations and comments
        <textarea ref={field} rows={8} readOnly value={text} />
      </label>
      <FormRefusal text={failure} />
      <div class="row">
        <button type="button" class="button" disabled={!text} onClick={copy}>
          {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy PGN"}
        </button>
        <button
          type="button"
          class="button"
          disabled={!text}
          onClick={() => saveFile("sixfold-analysis.pgn", text)}
        >
          <Download /> Download PGN
        </button>
      </div>
    </>
  );
}

export function ExportDialog(props: { bench: Workbench; address: string; onClose(): void }) {
  return (
    <Dialog title="Share" onClose={props.onClose}>
      <div class="exchange">
        <CopyField label="Link to this line" noun="link" text={location.origin + props.address} />
        <CopyField label="FEN" noun="FEN" text={props.bench.shown.value.position} />
        <Pgn bench={props.bench} />
      </div>
    </Dialog>
  );
}
