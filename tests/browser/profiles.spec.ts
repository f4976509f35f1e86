import { expect, test } from "./fixtures.ts";
import { placeOfCell } from "./scene_pointer.ts";

const FAR_KINGS = "h11=2K,h18=3K,h88=4K,a88=5K,a18=6K";

test("training: a move begun on a flat board ends in the cube, and a pawn promotes", async ({
  visit,
}) => {
  const player = await visit("/new?rules=training");
  await player.submitTable({ position: "c36=1P,d48=4R 1 1 1 - 0,0,0,0,0,0 - -" });
  await player.awaitTurn();
  await player.cell("c3.L6").click();
  const ahead = Number(await player.cell("c3.L7").getAttribute("data-cell"));
  await player.page.locator("canvas").hover({ position: await placeOfCell(player.page, ahead, 1) });
  await expect(player.region("Inspector")).toContainText("c3.L7");
  await expect(player.page.locator(".hover-frame")).toHaveCount(1);
  await player.clickInCube("c3.L7", 1);
  await expect(player.moves).toHaveCount(1);
  await player.choose("Cut the cube into", "Levels");
  await player.drag("c3.L7", "d4.L8");
  await player.button(/^Knight$/).click();
  await expect(player.moves).toHaveText(["c3.L6-c3.L7", "c3.L7xd4.L8=N"]);
  await expect(player.seat("White")).toContainText("4 pts");
});

test("asgard: a piece anchors on a stack, another is restored, and a turn is passed", async ({
  visit,
}) => {
  const player = await visit("/new?rules=asgard", { webgl: false });
  await player.submitTable({
    position: `c32=1P,c33=1N,${FAR_KINGS} 1 1 123456 - 0,0,0,0,0,0 1Q -`,
  });
  await player.click("c3.L2", "c3.L3");
  await expect(player.cell("c3.L3")).toHaveAccessibleName(
    /Pair: White pawn on White knight, anchor of White pawn/,
  );
  await expect(player.seat("White")).toContainText("1 anchor");
  await player.cell("c3.L3").hover();
  const inspector = player.region("Inspector");
  await expect(inspector.getByRole("img", { name: "White pawn" })).toBeVisible();
  await expect(inspector.getByText("Attacked by")).toBeInViewport({ ratio: 1 });

  await player.awaitTurn();
  await player.button("Restore a queen").click();
  await expect(player.targets).toHaveCount(1);
  await player.cell("d3.L1").click();
  await expect(player.moves.nth(6)).toHaveText("Q@d3.L1");

  await player.awaitTurn();
  await player.confirm("Pass");
  await expect(player.moves.nth(12)).toHaveText("pass");
});

test("rubik: a layer turn is previewed, called off, and then played", async ({ visit }) => {
  const player = await visit("/new?rules=rubik", { webgl: false, reducedMotion: "no-preference" });
  await player.submitTable({ position: `d31=1Q,${FAR_KINGS} 1 1 123456 - 20,0,0,0,0,0 - 100000` });
  await expect(player.seat("White")).toContainText("1 turn of a layer left");
  await player.button("Turn a layer").click();
  await player.choose("Axis", "Level");
  await player.choose("Layer", "1");
  await expect(player.cell("f4.L1")).toHaveAccessibleName(/^f4.L1, White queen/);
  await player.button("Cancel").click();
  await expect(player.cell("d3.L1")).toHaveAccessibleName(/^d3.L1, White queen/);
  await expect(player.moves).toHaveCount(0);

  await player.button("Turn a layer").click();
  await player.choose("Axis", "File");
  await player.choose("Layer", "c");
  await player.choose("Angle", "180°");
  await player.button("Turn file c").click();
  await expect(player.moves.first()).toHaveText("X3h");
  await expect(player.seat("White")).not.toContainText("of a layer left");
});

test("hodge: dragging any of three linked pieces moves them all", async ({ visit }) => {
  const player = await visit("/new?rules=hodge", { webgl: false });
  await player.submitTable({ seats: { East: "Open" } });
  const rival = await visit(await player.tableLink(), { webgl: false });
  await rival.button("Take a seat").click();
  await player.awaitTurn();
  await player.cell("a3.L4").click();
  await expect(player.page.locator(".cell.held")).toHaveCount(3);
  await player.cell("b3.L4").hover();
  await expect(player.page.locator(".aim-arrow")).toHaveCount(3);
  await player.drag("a3.L4", "b3.L4");
  await expect(rival.moves).toHaveText(["c4.L1-c4.L2"]);
  await expect(rival.cell("c4.L2")).toHaveAccessibleName(/^c4.L2, White pawn/);
  await expect(rival.cell("d2.L3")).toHaveAccessibleName(/^d2.L3, North pawn/);
  await expect(rival.cell("b3.L4")).toHaveAccessibleName(/^b3.L4, West pawn/);
});

test("an operator's own rules are offered, explained and scored by their own values", async ({
  visit,
}) => {
  const player = await visit("/", { webgl: false });
  await player.page.getByRole("link", { name: "House Rules" }).click();
  await player.submitTable({
    players: 2,
    position: "a11=1K,d44=1R,d46=4N,h88=4K 1 1 14 - 0,0,0,0,0,0 - -",
  });
  await player.button("Help").click();
  await expect(player.page.getByRole("dialog")).toContainText("Knight, 9 points");
  await player.button("Close").click();
  await player.click("d4.L4", "d4.L6");
  await expect(player.seat("White")).toContainText("9 pts");
});
