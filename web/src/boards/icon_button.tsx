import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  /** The shortcut, for the tooltip. */
  keys?: string;
  /** Makes it a switch. */
  pressed?: boolean;
  /** Left out while there is nothing to do. The button then keeps the focus, unlike a disabled one. */
  onClick?: (event: MouseEvent) => void;
}

export function IconButton({ icon: Icon, label, keys, pressed, onClick }: Props) {
  return (
    <button
      type="button"
      class={`button icon ${pressed ? "" : "quiet"}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={!onClick}
      title={keys ? `${label} (${keys})` : label}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
