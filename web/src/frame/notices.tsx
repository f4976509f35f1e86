import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../client.ts";

const NOTICE_MS = 8000;

/** It may last, so unlike the banner it leaves the way to other screens open. */
function HoldUp({ cause }: { cause: string }) {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return <Toast onDismiss={() => setDismissed(true)}>{`${cause}. This page keeps trying.`}</Toast>;
}

export function OutageBanner() {
  const { outageSince, holdUp } = useClient().connection;
  if (outageSince.value === undefined) return holdUp.value ? <HoldUp cause={holdUp.value} /> : null;
  return (
    <p class="outage" role="alert">
      The server cannot store moves just now. Clocks stand still until it can.
    </p>
  );
}

export function Toast(props: { onDismiss(): void; children: ComponentChildren }) {
  return (
    <div class="notice" role="alert">
      <span class="sentence">{props.children}</span>
      <button
        type="button"
        class="button quiet icon"
        aria-label="Dismiss"
        onClick={props.onDismiss}
      >
        <X />
      </button>
    </div>
  );
}

/** The cause of the latest refusal. */
export function Notice() {
  const { notice } = useClient();
  const dismiss = () => {
    notice.value = undefined;
  };
  useEffect(() => {
    const timer = setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice.value]);
  if (!notice.value) return null;
  return <Toast onDismiss={dismiss}>{notice.value.text}</Toast>;
}
