import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

/** Says why a list has nothing in it. The children are the ways to change that. */
export function EmptyState(props: {
  Icon: LucideIcon;
  title: string;
  text?: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="card empty empty-state">
      <span class="badge large">
        <props.Icon />
      </span>
      <div>
        <strong>{props.title}</strong>
        {props.text && <p class="muted">{props.text}</p>}
      </div>
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}

/** Holds the place of a list that is on its way. */
export function Skeleton() {
  return (
    <div class="skeleton" role="status">
      <span class="visually-hidden">Loading…</span>
      <i />
      <i />
      <i />
    </div>
  );
}
