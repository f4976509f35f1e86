import { expect, test } from "../browser/fixtures.ts";
import { typeMove } from "../browser/hands.ts";
import { Probe } from "../browser/scene_probe.ts";

const BUDGET_CALLS = 60;
const IDLE_CHANCES = 120;
const SIX = "me,me,me,me,me,me";

/** The rules, the seats, moves that leave marks, and a piece that is then picked. */
const TABLES = [
  ["classic", SIX, ["d41e43"], "h4.L4"],
  ["rubik/1", SIX, ["c31c33", "Z3+"], "d1.L4"],
  ["hodge", "me,me", ["d41e43"], "h4.L4"],
  ["chess", "me,me", ["e4"], "g8"],
] as const;

for (const [rules, seats, moves, picked] of TABLES) {
  test(`${rules} takes under 60 draw calls, and no frame at rest`, async ({ visit }) => {
    const player = await visit("/", { reducedMotion: "no-preference" });
    const { page } = player;
    const probe = await Probe.on(page);
    await player.follow(`/local?rules=${rules}&seats=${seats}`);
    if (rules === "chess") await player.button(/3D/).click();
    await expect.poll(async () => (await probe.read()).frames).toBeGreaterThan(0);
    for (const move of moves) await probe.redrawnBy(() => typeMove(player, move));
    await probe.redrawnBy(async () => {
      await player.cell(picked).focus();
      await page.keyboard.press("Enter");
    });

    const idle = await probe.framesOver(IDLE_CHANCES);
    const animations = await page.evaluate(
      () => document.getAnimations().filter(({ playState }) => playState === "running").length,
    );
    const { mostCalls } = await probe.read();
    console.log(
      `${rules}: at most ${mostCalls} draw calls; at rest, ${idle} frames in ${IDLE_CHANCES} ` +
        `chances and ${animations} CSS animations`,
    );
    expect(mostCalls).toBeLessThan(BUDGET_CALLS);
    expect({ idle, animations }).toEqual({ idle: 0, animations: 0 });
  });
}
