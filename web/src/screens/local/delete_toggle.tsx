import { Trash2 } from "lucide-preact";

/** Deletes a row's game, and then offers to restore it. */
export function DeleteToggle(props: { what: string; kept: boolean; onToggle(): void }) {
  const { what, kept, onToggle } = props;
  return (
    <button
      type="button"
      class={`button quiet ${kept ? "icon" : ""}`}
      aria-label={`${kept ? "Delete" : "Restore"} ${what}`}
      onClick={onToggle}
    >
      {kept ? <Trash2 /> : "Restore"}
    </button>
  );
}
