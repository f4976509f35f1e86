import { useLayoutEffect } from "preact/hooks";
import type { Visit } from "../router.ts";
import { announceNextTitle } from "../ui/title.ts";

const OWN_SCROLLING = ["wheel", "pointerdown", "keydown"];

/** Scrolls to `top` as soon as the page is tall enough, unless the reader acts first. */
function scrollWhenTall(top: number): () => void {
  const reader = new AbortController();
  const stop = () => {
    growth.disconnect();
    reader.abort();
  };
  const growth = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) stop();
  });
  growth.observe(document.body);
  for (const type of OWN_SCROLLING) addEventListener(type, stop, { signal: reader.signal });
  return stop;
}

export function focusContent(): void {
  document.getElementById("content")?.focus({ preventScroll: true });
}

/** Does for a change of screen what a browser does for a new page: focus, scroll and title. */
export function useArrival(visit: Visit): void {
  useLayoutEffect(() => {
    if (visit.number === 0) return;
    focusContent();
    announceNextTitle();
    return scrollWhenTall(visit.scrollY);
  }, [visit]);
}
