import "./advice_card.css";
import { SlidersHorizontal, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../boards/icon_button.tsx";
import { Dialog, useDialog } from "../ui/dialog.tsx";
import { SearchSettings } from "./search_settings.tsx";

interface Props {
  title: string;
  /** A few words beside the title. */
  note?: string;
  busy?: boolean;
  tools?: ComponentChildren;
  onClose?(): void;
  children?: ComponentChildren;
}

/** The frame of whatever an engine has to say. */
export function AdviceCard({ title, note, busy = false, tools, onClose, children }: Props) {
  return (
    <section class="card advice-card" aria-label={title} aria-busy={busy}>
      <header>
        <h2>{title}</h2>
        <span class="muted">{note}</span>
        {tools}
        {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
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
