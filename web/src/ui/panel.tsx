import type { ComponentChildren } from "preact";

/** A titled card, with an optional line on what it is for. */
export function Panel(props: { title: string; text?: string; children: ComponentChildren }) {
  return (
    <section class="card panel" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.text && <p class="muted">{props.text}</p>}
      </header>
      {props.children}
    </section>
  );
}
