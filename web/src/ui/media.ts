import { type ReadonlySignal, signal } from "@preact/signals";

/** Whether a media query holds, as that changes. It never does where there is no screen. */
export function mediaMatch(query: string): ReadonlySignal<boolean> {
  const media = globalThis.matchMedia?.(query);
  const matches = signal(media?.matches ?? false);
  media?.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}
