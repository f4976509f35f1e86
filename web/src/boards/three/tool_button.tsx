import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  /** The key that does the same while the view has the focus. */
  shortcut?: string;
  pressed?: boolean;
  expanded?: boolean;
  onClick(): void;
}

/** A button that lies over a scene. */
export function ToolButton({ icon: Icon, label, shortcut, pressed, expanded, onClick }: Props) {
  return (
    <button
      type="button"
      class="scene-tool"
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
