import { expect, type Locator } from "@playwright/test";
import type { Visitor } from "./visitor.ts";

export const DESKTOP = { viewport: { width: 1440, height: 900 }, webgl: false };
export const PHONE = {
  viewport: { width: 390, height: 800 },
  hasTouch: true,
  isMobile: true,
  webgl: false,
};

export function scoringRows(player: Visitor): Locator {
  return player.region("Scoring moves").locator(".scoring-move");
}

/** Picks the first piece that can move and its first target, on whichever boards are shown. */
export async function playOnTheBoards(player: Visitor): Promise<void> {
  const { page, targets } = player;
  const pass = player.button(/^Pass$/);
  if (await pass.count()) {
    const forced = await pass.evaluate((button) => button.classList.contains("primary"));
    return forced ? pass.click() : player.confirm("Pass");
  }
  if ((await player.status.innerText()).includes("mated")) {
    await expect(page.locator(".cell.held").first()).toBeAttached();
  } else {
    await page.keyboard.press("n");
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("t");
  await targets.first().click();
  // The piece stays in hand only while a promotion waits for its choice.
  const choice = page.locator('[aria-label="Promote to"] button').first();
  await expect(choice.or(page.locator(".flat-boards:not(:has(.held, .taken-up))"))).toBeVisible();
  if (await choice.count()) await choice.click();
}

/** Plays the first of the scoring moves, whose list must be open; or, with none, any move. */
export async function playBest(player: Visitor): Promise<void> {
  const played = await player.moves.count();
  const best = scoringRows(player).first();
  if (await best.count()) await best.click();
  else await playOnTheBoards(player);
  await expect(player.moves.nth(played)).toBeAttached();
}

/** Whoever is to move among these people, or nobody once the game is over. */
export async function nextToMove(people: Visitor[]): Promise<Visitor | undefined> {
  let next: Visitor | undefined;
  await expect(async () => {
    const statuses = await Promise.all(people.map(({ status }) => status.innerText()));
    next = people[statuses.findIndex((status) => status.startsWith("Your turn"))];
    expect(next ?? (await people[0]?.result.count())).toBeTruthy();
  }).toPass({ intervals: [50] });
  return next;
}

/** Each racer's points as the seats show them, in their order. */
export async function racePoints({ page }: Visitor): Promise<number[]> {
  const texts = await page.locator(".seats .race-score .points").allTextContents();
  return texts.map((text) => Number.parseInt(text, 10));
}
