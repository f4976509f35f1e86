import { useEffect } from "preact/hooks";
import { announce } from "./announce.tsx";

let arriving = false;

/** A screen reader says a page's title when it loads, but not when a script changes it. */
export function announceNextTitle(): void {
  arriving = true;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Sixfold`;
    if (arriving) announce(title);
    arriving = false;
  }, [title]);
}
