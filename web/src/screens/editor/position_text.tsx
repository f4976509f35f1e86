import { Check, Copy, Link } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { FormRefusal } from "../../ui/form.tsx";
import type { Editor } from "./editor.ts";
import { editorPath } from "./editor_path.ts";

function CopyButton(props: { text: string; noun: string; children: ComponentChildren }) {
  const { notice } = useClient();
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(props.text);
      setCopied(props.text);
    } catch {
      notice.value = { text: `The browser refused. Select the ${props.noun} and copy it by hand.` };
    }
  };
  return (
    <button type="button" class="button" onClick={copy}>
      {copied === props.text ? <Check /> : props.children}
      {copied === props.text ? "Copied" : `Copy ${props.noun}`}
    </button>
  );
}

/** The position as text, to copy or to replace. */
export function PositionText({ editor }: { editor: Editor }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const { position } = editor.diagram;
  const draft = editor.draft.value;
  const loadOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    editor.load();
  };
  const settle = (way: "load" | "dropDraft") => () => {
    field.current?.focus();
    editor[way]();
  };
  return (
    <section>
      <label class="field">
        <strong>Position text</strong>
        <textarea
          ref={field}
          rows={4}
          spellcheck={false}
          aria-invalid={!!editor.fault.value}
          value={draft ?? position}
          onInput={(event) => {
            editor.draft.value = event.currentTarget.value;
            if (event.inputType === "insertFromPaste") editor.load();
          }}
          onKeyDown={loadOnEnter}
        />
      </label>
      <FormRefusal text={editor.fault.value} />
      {draft === undefined ? (
        <div class="row">
          <CopyButton text={position} noun="text">
            <Copy />
          </CopyButton>
          <CopyButton text={location.origin + editorPath(position)} noun="link">
            <Link />
          </CopyButton>
        </div>
      ) : (
        <div class="row">
          <button type="button" class="button primary" onClick={settle("load")}>
            Load
          </button>
          <button type="button" class="button" onClick={settle("dropDraft")}>
            Cancel
          </button>
        </div>
      )}
    </section>
  );
}
