import type { Page } from "@playwright/test";

/** Goes to an address as a link on the page would, so the page and its memory live on. */
export function follow(page: Page, address: string): Promise<void> {
  return page.evaluate((href) => {
    const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
    link.click();
    link.remove();
  }, address);
}
