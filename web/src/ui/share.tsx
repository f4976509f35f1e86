/* eslint-disable js/use-baseline -- The system's own sharing is offered only where it exists. */
import { Send, Share2 } from "lucide-preact";
import { onLoopback } from "../tournament/wording.ts";
import { CopyField } from "./copy_field.tsx";
import { Dialog, useDialog } from "./dialog.tsx";

interface Props {
  /** Each is a label and a path. They are made when the dialog opens. */
  links(): [label: string, path: string][];
  note?: string;
  class?: string;
}

function Links({ links, note }: Props) {
  const addresses = links().map(([label, path]) => ({ label, url: location.origin + path }));
  // It rejects when the sheet is merely closed.
  const send = () => navigator.share({ url: addresses[0]?.url }).catch(() => {});
  return (
    <>
      {addresses.map(({ label, url }) => (
        <CopyField key={label} label={label} noun="link" text={url} />
      ))}
      {"share" in navigator && (
        <button type="button" class="button" onClick={send}>
          <Send /> Send with an app
        </button>
      )}
      {note && <small class="muted">{note}</small>}
      {onLoopback() && <small class="muted">This address works only on this computer.</small>}
    </>
  );
}

export function ShareButton(props: Props) {
  const dialog = useDialog();
  return (
    <>
      <button type="button" class={props.class ?? "button quiet"} onClick={dialog.open}>
        <Share2 /> Share
      </button>
      {dialog.shown && (
        <Dialog title="Share" onClose={dialog.close}>
          <Links {...props} />
        </Dialog>
      )}
    </>
  );
}
