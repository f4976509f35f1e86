import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import { useRef } from "preact/hooks";

/** A text to pass on, such as a link. */
export function CopyField({ label, noun, text }: { label: string; noun: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal<string | false>();
  const copy = async () => {
    field.current?.select();
    // Where the clipboard is refused, the text is left selected for the keyboard.
    copied.value = await navigator.clipboard?.writeText(text).then(
      () => text,
      () => false as const,
    );
  };
  const done = copied.value === text;
  return (
    <div class="copy-field">
      <label class="field">
        {label}
        <input ref={field} type="text" readOnly value={text} />
      </label>
      <button type="button" class="button primary" onClick={copy}>
        {done ? <Check /> : <Copy />} {done ? "Copied" : `Copy ${noun}`}
      </button>
    </div>
  );
}
