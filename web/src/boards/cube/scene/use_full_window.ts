import { useLayoutEffect, useRef, useState } from "preact/hooks";

/**
 * Lets an element fill the window. As a popover it rises above every container without leaving
 * its place in the document, where a move would cost a canvas its context.
 */
export function useFullWindow() {
  const root = useRef<HTMLDivElement>(null);
  const [full, setFull] = useState(false);

  useLayoutEffect(() => {
    const element = root.current;
    if (!full || !element) return;
    element.popover = "manual";
    element.showPopover();
    const life = new AbortController();
    const { signal } = life;
    const inDialog = ({ target }: Event) => target instanceof Element && target.closest("dialog");
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !inDialog(event)) setFull(false);
    };
    // The focus must never be on something that the view covers.
    const onFocus = (event: FocusEvent) => {
      if (!event.composedPath().includes(element) && !inDialog(event)) setFull(false);
    };
    document.addEventListener("keydown", onKey, { signal });
    document.addEventListener("focusin", onFocus, { signal });
    return () => {
      life.abort();
      element.popover = null;
    };
  }, [full]);

  return { root, full, toggle: () => setFull(!full) };
}
