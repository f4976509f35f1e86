import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { announce } from "./announce.tsx";

interface Page {
  title: string;
  /** Of a table's page, whose title says by itself whose move it is. */
  table?: string;
  /** Whether others wait for us there. */
  awaited?: boolean;
}

/** What the screen that is shown calls itself. frame/tab.ts puts it on the tab. */
export const page = signal<Page>();

let arriving = false;

/** A screen reader says a page's title when it loads, but not when a script changes it. */
export function announceNextTitle(): void {
  arriving = true;
}

export function useTitle(title: string): void {
  useEffect(() => {
    page.value = { title };
    if (arriving) announce(title);
    arriving = false;
  }, [title]);
}
