import "./operator_announcement.css";
import { Megaphone, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useClient } from "../client.ts";

/** What the operator has to say to everyone, until it is taken back or dismissed. */
export function OperatorAnnouncement() {
  const text = useClient().connection.announcement.value;
  const [dismissed, dismiss] = useState<string>();
  if (text === undefined || text === dismissed) return null;
  return (
    <div class="operator-announcement" role="alert" aria-label="Announcement">
      <Megaphone />
      <p>{text}</p>
      <button
        type="button"
        class="button quiet icon"
        aria-label="Dismiss the announcement"
        onClick={() => dismiss(text)}
      >
        <X />
      </button>
    </div>
  );
}
