import "./operator_announcement.css";
import { Megaphone, X } from "lucide-preact";
import { useClient } from "../client.ts";

/** What the operator has to say to everyone, until it is taken back or dismissed. */
export function OperatorAnnouncement({ floating }: { floating: boolean }) {
  const { announcement, dismissed } = useClient().connection;
  const text = announcement.value;
  if (text === undefined || text === dismissed.value) return null;
  return (
    <div
      class={`operator-announcement ${floating ? "floating" : ""}`}
      role="alert"
      aria-label="Announcement"
    >
      <Megaphone />
      <p>{text}</p>
      <button
        type="button"
        class="button quiet icon"
        aria-label="Dismiss the announcement"
        onClick={() => {
          dismissed.value = text;
        }}
      >
        <X />
      </button>
    </div>
  );
}
