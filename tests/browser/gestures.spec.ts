import type { Page } from "@playwright/test";
import type { Point } from "../../web/src/boards/three/picking.ts";
import { DESKTOP, PHONE } from "./cube_player.ts";
import { expect, test } from "./fixtures.ts";
import { fingersOn, middleOf, tapRepeatedly } from "./hands.ts";
import type { Visitor } from "./visitor.ts";

const KINGS = "a11=1K,h21=2K,c13=3K,h78=4K,a57=5K,e83=6K";

function hotSeat(rules: string, position: string, seats = 2): string {
  return `/local?${new URLSearchParams({ rules, position, seats: Array(seats).fill("me").join() })}`;
}

async function stopTime({ clock }: Page): Promise<void> {
  await clock.install({ time: 0 });
  await clock.pauseAt(3_600_000);
}

/** Previews a turn of an empty level, so that a press on a piece changes the boards' axis. */
async function previewLevel(player: Visitor): Promise<void> {
  await player.button("Turn a layer").click();
  await player.choose("Axis", "Level");
  await player.choose("Layer", "6");
  await expect(player.button("Turn level 6")).toBeVisible();
}

test("a click that changes the boards' axis only picks, however it is made", async ({ visit }) => {
  const position = `d42=1Q,${KINGS} 1 1 123456 - 50,0,0,0,0,0 - 100000`;
  const player = await visit(hotSeat("rubik", position, 6), DESKTOP);
  const { mouse } = player.page;
  const queen = player.cell("d4.L2");
  const clicks: ((x: number, y: number) => Promise<void>)[] = [
    (x, y) => mouse.click(x, y),
    (x, y) => mouse.dblclick(x, y),
    async (x, y) => {
      await mouse.down();
      await mouse.move(x + 7, y);
      await mouse.up();
    },
  ];
  await player.button("Got it").click();
  for (const click of clicks) {
    await previewLevel(player);
    const { x, y } = await middleOf(queen);
    await mouse.move(x, y);
    await click(x, y);
    await expect(queen).toHaveClass(/held/);
    const beneath = await player.page.evaluate(
      (at) => document.elementFromPoint(at.x, at.y)?.closest(".cell")?.ariaLabel,
      { x, y },
    );
    expect(beneath).toContain("legal move");
    await player.page.keyboard.press("Escape");
  }
  await expect(player.moves).toHaveCount(0);
});

test("a second finger, a cancelled touch and the right button call a drag off", async ({
  visit,
}) => {
  const both = await visit("/local?rules=chess&seats=me,me", PHONE);
  const { mouse } = both.page;
  const touch = await fingersOn(both.page);
  const [e2, e4] = [await middleOf(both.cell("e2")), await middleOf(both.cell("e4"))];
  const dragged = both.page.locator(".dragged");
  const carry = async () => {
    await touch("touchStart", e2);
    await touch("touchMove", e4);
    await expect(dragged).toBeVisible();
  };

  await carry();
  await touch("touchStart", e4, { x: e4.x + 100, y: e4.y });
  await expect(dragged).toBeHidden();
  await touch("touchEnd");
  await carry();
  await touch("touchCancel");
  await expect(dragged).toBeHidden();

  await mouse.move(e2.x, e2.y);
  await mouse.down();
  await mouse.move(e4.x, e4.y);
  await mouse.down({ button: "right" });
  await expect(dragged).toBeHidden();
  await mouse.up({ button: "right" });
  await mouse.up();
  await expect(both.moves).toHaveCount(0);

  await carry();
  await touch("touchEnd");
  await expect(both.moves).toHaveText(["e4"]);
});

test("a pen that rolls as it lifts still taps, and one that travels drags", async ({ visit }) => {
  const both = await visit("/local?rules=chess&seats=me,me");
  const devtools = await both.page.context().newCDPSession(both.page);
  const stroke = async (from: string, to: string, roll: number) => {
    const pen = { pointerType: "pen", button: "left", clickCount: 1 } as const;
    const [start, end] = [await middleOf(both.cell(from)), await middleOf(both.cell(to))];
    const lifted = { ...pen, x: end.x + roll, y: end.y };
    await devtools.send("Input.dispatchMouseEvent", { type: "mousePressed", ...pen, ...start });
    await devtools.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...lifted, buttons: 1 });
    await devtools.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...lifted });
  };
  await stroke("e2", "e2", 8);
  await stroke("e4", "e4", 8);
  await expect(both.moves).toHaveText(["e4"]);
  await stroke("c7", "c5", 0);
  await expect(both.moves).toHaveText(["e4", "c5"]);
});

test("neither a double tap nor a held Enter chooses a promotion", async ({ visit }) => {
  const both = await visit(hotSeat("chess", "7k/PP6/8/8/8/8/8/4K3 w - - 0 1"), PHONE);
  const { keyboard } = both.page;
  await both.cell("a7").tap();
  await stopTime(both.page);
  await tapRepeatedly(both.cell("a8"), 100);
  await both.page.clock.resume();
  await both.button(/^Knight$/).tap();
  await expect(both.moves).toHaveText(["a8=N"]);

  await both.move("h8", "h7");
  await both.cell("b7").press("Enter");
  await both.cell("b8").focus();
  await keyboard.down("Enter");
  await expect(both.button(/^Queen$/)).toBeFocused();
  await keyboard.down("Enter");
  await keyboard.up("Enter");
  await keyboard.press("b");
  await expect(both.moves).toHaveText(["a8=N", "Kh7", "b8=B"]);
});

for (const [hand, device] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  test(`a quick ${hand} takes the queen on sight, and another piece at once`, async ({ visit }) => {
    const both = await visit(hotSeat("chess", "8/P7/7k/8/8/7K/p7/8 w - - 0 1"), device);
    const { page } = both;
    const tap = ({ x, y }: Point) =>
      device === PHONE ? page.touchscreen.tap(x, y) : page.mouse.click(x, y);
    const [a8, a7] = [await middleOf(both.cell("a8")), await middleOf(both.cell("a7"))];
    await stopTime(page);
    await tap(a7);
    await tap(a8);
    await page.clock.runFor(300);
    await tap(a8);
    await expect(both.moves).toHaveText(["a8=Q"]);

    await page.clock.runFor(1000);
    const [a2, a1] = [await middleOf(both.cell("a2")), await middleOf(both.cell("a1"))];
    const towardsRook = { x: a1.x, y: a1.y + 0.3 * (a2.y - a1.y) };
    await tap(a2);
    await tap(towardsRook);
    await tap(a2);
    await expect(both.moves).toHaveText(["a8=Q", "a1=R"]);
  });
}

test("a double tap does not reach the dialog that it opens", async ({ visit }) => {
  const player = await visit(hotSeat("training", "c37=1P 1 1 1 - 0,0,0,0,0,0 - -", 1), PHONE);
  await player.button("Got it").tap();
  await player.cell("c3.L7").tap();
  const target = player.cell("c3.L8");
  // Brings the cell to where the dialog's buttons will be.
  const { y } = await middleOf(target);
  await player.page.setViewportSize({ ...PHONE.viewport, height: Math.round(2 * y) - 40 });
  const place = await middleOf(target);
  await tapRepeatedly(target, 100);
  const choices = player.page.locator(".promotions");
  const { y: top = 0, height = 0 } = (await choices.boundingBox()) ?? {};
  expect(place.y).toBeGreaterThan(top);
  expect(place.y).toBeLessThan(top + height);
  await player.button(/^Knight$/).tap();
  await expect(player.moves).toHaveText([/=N$/]);
});

test("in hot seat a double click or a held Enter on Pass is one pass", async ({ visit }) => {
  const all = await visit(hotSeat("asgard", "c33=1P 2 1 123456 - 0,0,0,0,0,0 - -", 6), DESKTOP);
  const pass = all.button(/^Pass$/);
  await all.page.clock.install();
  await pass.dblclick();
  await expect(all.status).toHaveText(/^North/);
  await pass.hover();
  await expect(all.moves).toHaveCount(1);

  await all.page.clock.fastForward(5000);
  await pass.focus();
  await all.page.keyboard.down("Enter");
  await expect(all.status).toHaveText(/^Black/);
  await all.page.clock.fastForward(5000);
  await all.page.keyboard.down("Enter");
  await all.page.keyboard.up("Enter");
  await expect(all.moves).toHaveCount(2);
});

test("a premove's promotion is still to be chosen after the rival has moved", async ({ visit }) => {
  const white = await visit("/new?rules=chess");
  const position = "8/P6k/8/8/8/8/8/4K3 b - - 0 1";
  await white.submitTable({ seats: { Black: "Open" }, position });
  const black = await visit(await white.tableLink());
  await black.button("Take a seat").click();
  await black.awaitTurn();
  await expect(white.cell("a7")).toHaveClass(/movable/);
  await white.move("a7", "a8");
  await expect(white.button(/^Rook$/)).toBeVisible();
  await black.click("h7", "h6");
  await white.awaitTurn();
  await white.button(/^Rook$/).click();
  await expect(black.moves).toHaveText(["Kh6", "a8=R"]);
});

test("a hint brings up the layer of its piece", async ({ visit }) => {
  const position = "a11=1K,d74=1R,d76=4Q,h88=4K 1 1 14 - 0,0,0,0,0,0 - -";
  const player = await visit(hotSeat("classic", position), PHONE);
  await player.button("Got it").tap();
  await player.button(/^Rank 1/).tap();
  await player.cell("a1.L1").tap();
  await player.button("Hint").tap();
  await expect(player.cell("d7.L4")).toHaveClass(/suggested/);
});
