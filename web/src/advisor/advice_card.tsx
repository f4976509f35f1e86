import "./advice_card.css";
import { SlidersHorizontal, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../boards/icon_button.tsx";
import { singlePress } from "../boards/single_press.ts";
import { Dialog, useDialog } from "../ui/dialog.tsx";
import { SearchSettings } from "./search_settings.tsx";

interface Props {
  class?: string;
  title: string;
  /** A few words beside the title. */
  note?: string;
  busy?: boolean;
  /** Whether the focus comes to it as it appears. */
  takesFocus?: boolean;
  tools?: ComponentChildren;
  onClose?(): void;
  children?: ComponentChildren;
}

/** The frame of whatever an engine has to say. */
export function AdviceCard(props: Props) {
  const { title, note, busy = false, takesFocus, tools, onClose, children } = props;
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (takesFocus) card.current?.focus({ preventScroll: true });
  }, []);
  return (
    <section
      ref={card}
      class={`card advice-card ${props.class ?? ""}`}
      aria-label={title}
      aria-busy={busy}
      tabIndex={takesFocus ? -1 : undefined}
    >
      <header>
        <h2>{title}</h2>
        <span class="muted">{note}</span>
        {tools}
        {onClose && <IconButton icon={X} label="Close" onClick={singlePress(onClose)} />}
      </header>
      {children}
    </section>
  );
}

export function SearchSettingsButton() {
  const dialog = useDialog();
  return (
    <>
      <IconButton icon={SlidersHorizontal} label="Search settings" onClick={dialog.open} />
      {dialog.shown && (
        <Dialog title="Search settings" onClose={dialog.close}>
          <SearchSettings />
        </Dialog>
      )}
    </>
  );
}
