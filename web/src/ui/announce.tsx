import { signal } from "@preact/signals";

/** Enough for a round of six seats to be read out, and few enough not to grow for ever. */
const KEPT = 8;

const lines = signal<{ id: number; text: string }[]>([]);

/** Has a screen reader say `text`, after whatever it is saying. The same text can be said twice. */
export function announce(text: string): void {
  const said = lines.peek();
  lines.value = [...said.slice(1 - KEPT), { id: (said.at(-1)?.id ?? 0) + 1, text }];
}

/** The page's one live region. */
export function Announcements() {
  return (
    <div id="announcements" class="visually-hidden" aria-live="polite" aria-relevant="additions">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
