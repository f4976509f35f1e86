import type { Place } from "./places.ts";

/** A link with its place's icon, and a line on what is there. */
export function PlaceLink(props: { place: Place; class?: string; current?: boolean }) {
  const { path, label, text, Icon } = props.place;
  return (
    <a class={`place-link ${props.class ?? ""}`} href={path} aria-current={props.current && "page"}>
      <span class="badge">
        <Icon />
      </span>
      <span>
        <strong>{label}</strong> <small class="muted">{text}</small>
      </span>
    </a>
  );
}
