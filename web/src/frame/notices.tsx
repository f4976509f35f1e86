import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useClient } from "../client.ts";

const NOTICE_MS = 8000;

export function OutageBanner() {
  const { outageSince, holdUp } = useClient().connection;
  const outage = outageSince.value !== undefined;
  if (!outage && holdUp.value === undefined) return null;
  return (
    <p class="outage sentence" role="alert">
      {outage
        ? "The server cannot store moves just now. Clocks stand still until it can."
        : `${holdUp.value}. This page keeps trying.`}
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
