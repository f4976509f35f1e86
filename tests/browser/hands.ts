import { setTimeout } from "node:timers/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Point } from "../../web/src/boards/three/picking.ts";
import type { Visitor } from "./visitor.ts";

/** More stops than any page has. */
const MOST_TABS = 80;

/** Presses Tab until the element has the focus. */
export async function tabTo(element: Locator): Promise<void> {
  const focused = () => element.evaluate((node) => node === document.activeElement);
  for (let tabs = 0; tabs < MOST_TABS && !(await focused()); tabs++) {
    await element.page().keyboard.press("Tab");
  }
  await expect(element).toBeFocused();
}

/** Reaches the field by its shortcut, unless the focus is there already. */
export async function typeMove({ page }: Visitor, text: string): Promise<void> {
  const field = page.getByLabel("Type a move");
  const focused = await field.evaluate((node) => node === document.activeElement);
  if (!focused) await page.keyboard.press("/");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

export async function dragWith(button: "left" | "right", from: Locator, to: Locator) {
  const { mouse } = from.page();
  await from.hover();
  await mouse.down({ button });
  await to.hover();
  await mouse.up({ button });
}

/** In the window, once the element is in view and nothing covers it. */
export async function middleOf(element: Locator): Promise<Point> {
  await element.hover({ trial: true });
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** Taps one spot at a steady beat, whatever comes to lie there. */
export async function tapRepeatedly(first: Locator, apartMs: number, taps = 2): Promise<void> {
  await first.tap({ trial: true });
  const { x = 0, y = 0, width = 0, height = 0 } = (await first.boundingBox()) ?? {};
  const tap = async (beat: number) => {
    await setTimeout(beat * apartMs);
    await first.page().touchscreen.tap(x + width / 2, y + height / 2);
  };
  await Promise.all(Array.from({ length: taps }, (_, beat) => tap(beat)));
}

/** Returns a function that sets which fingers are on the screen, and where. */
export async function fingersOn(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  return (type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", ...points: Point[]) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}
