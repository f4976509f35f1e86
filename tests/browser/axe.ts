import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import type { Theme } from "../../web/src/settings/appearance.ts";

/**
 * Fails if axe finds anything serious or critical on the page as it stands. Naming `rules` makes it
 * quicker, as for "color-contrast" after a change of theme.
 */
export async function expectAccessible(page: Page, ...rules: string[]): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    // The pages have no frames, so axe needs no second page to gather results in.
    .setLegacyMode()
    .options({ resultTypes: ["violations"], ...(rules.length > 0 && { runOnly: rules }) })
    .analyze();
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
  expect(findings, `axe on ${page.url()}`).toEqual([]);
}

/** Changes the theme as another tab's settings would. */
export async function setTheme(page: Page, theme: Theme): Promise<void> {
  await page.evaluate((name) => {
    localStorage.setItem("sixfold.setting.1.theme", JSON.stringify(name));
    dispatchEvent(new StorageEvent("storage"));
  }, theme);
  await expect(page.locator("html")).toHaveAttribute("data-theme", theme);
}

/** Checks all of a page at 360 px, and its colours in the other themes at a desktop's size. */
export async function expectFitInEachTheme(page: Page): Promise<void> {
  await page.setViewportSize({ width: 360, height: 740 });
  await expectNoSidewaysScroll(page);
  await setTheme(page, "light");
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const theme of ["dark", "neon"] as const) {
    await setTheme(page, theme);
    await expectAccessible(page, "color-contrast");
  }
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  const excess = () =>
    page.evaluate(() => {
      const { scrollWidth, clientWidth } = document.documentElement;
      return scrollWidth - clientWidth;
    });
  await expect.poll(excess, `pixels too wide on ${page.url()}`).toBe(0);
}
