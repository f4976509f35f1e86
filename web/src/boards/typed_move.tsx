import "./typed_move.css";
import { useSignal } from "@preact/signals";
import { Keyboard } from "lucide-preact";
import { useId, useRef } from "preact/hooks";
import { useShortcuts } from "./shortcuts.ts";

interface Props {
  /** Plays the move, or returns the cause why not. */
  submit(text: string): string | undefined;
  placeholder: string;
  disabled?: boolean;
}

/** A field for moves, which "/" reaches from anywhere. A refused text stays, beside its cause. */
export function TypedMove({ submit, placeholder, disabled }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const refusal = useSignal<string>();
  const refusalId = useId();
  useShortcuts({ "/": () => field.current?.focus() });

  const send = (event: Event) => {
    event.preventDefault();
    const text = field.current?.value.trim();
    if (!field.current || !text) return;
    refusal.value = submit(text);
    if (refusal.value) field.current.select();
    else field.current.value = "";
  };
  const forget = () => {
    refusal.value = undefined;
  };
  return (
    <form class="typed-move" onSubmit={send}>
      <Keyboard />
      <input
        ref={field}
        type="text"
        aria-label="Type a move"
        aria-keyshortcuts="/"
        aria-invalid={!!refusal.value}
        aria-describedby={refusal.value && refusalId}
        placeholder={placeholder}
        disabled={disabled}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="go"
        onInput={forget}
        onBlur={forget}
        onKeyDown={(event) => event.key === "Escape" && field.current?.blur()}
      />
      {refusal.value && (
        <p id={refusalId} class="sentence" role="alert">
          {refusal.value}
        </p>
      )}
    </form>
  );
}
