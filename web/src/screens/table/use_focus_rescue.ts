import { useEffect } from "preact/hooks";

function usable(element: HTMLElement | undefined): element is HTMLElement {
  return (
    !!element?.isConnected && !element.matches(":disabled") && element.getClientRects().length > 0
  );
}

/**
 * When the focused control goes or is disabled, the browser drops the focus to the top of the page.
 * This puts it on what opened the dialog that closed, or on the last cell, or on the heading.
 */
export function useFocusRescue(): void {
  useEffect(() => {
    let focused: HTMLElement | undefined;
    let outsideDialogs: HTMLElement | undefined;
    let cell: HTMLElement | undefined;
    const note = ({ target }: FocusEvent) => {
      if (!(target instanceof HTMLElement)) return;
      focused = target;
      if (!target.closest("dialog")) outsideDialogs = target;
      if (target.matches("[data-cell]")) cell = target;
    };
    const rescue = () => {
      const elsewhere =
        document.activeElement !== document.body && document.activeElement !== focused;
      if (!focused || elsewhere || (focused.isConnected && !focused.matches(":disabled"))) return;
      const heading = document.querySelector<HTMLElement>("main h1") ?? undefined;
      heading?.setAttribute("tabindex", "-1");
      [outsideDialogs, cell, heading].find(usable)?.focus({ preventScroll: true });
    };
    const observer = new MutationObserver(rescue);
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ["disabled"],
    });
    addEventListener("focusin", note);
    return () => {
      observer.disconnect();
      removeEventListener("focusin", note);
    };
  }, []);
}
