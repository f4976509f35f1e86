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

/** Where the style sheets put what stands beside a chess board under it. */
export const phone = mediaMatch("(max-width: 760px)");

/** Where they do so for the cube, whose 3D view and flat boards then take turns in one place. */
export const narrow = mediaMatch("(width < 900px)");
