import { expectAccessible } from "./axe.ts";
import { expect, test } from "./fixtures.ts";

const REST = " 1 1 1 - 0,0,0,0,0,0 - -";

test("the editor places, turns, reads and shares a position, and plays from it", async ({
  visit,
}) => {
  const maker = await visit("/editor", { webgl: false });
  const { page } = maker;
  const text = page.getByLabel("Position text");
  await maker.button("Clear").click();
  await maker.choose("Tool", "King");
  await maker.cell("a1.L1").click();
  await maker.cell("b1.L1").click();
  await expect(page.getByLabel("Problems")).toContainText("king");
  await expect(maker.button("Play from here")).toBeDisabled();
  await maker.button("Undo").click();
  await page.getByText("Turn a layer").click();
  await maker.button(/^Turn$/).click();
  await expect(text).toHaveValue(`h11=1K${REST}`);

  await text.fill(`h11=1K,z9=2R${REST}`);
  await maker.button("Load").click();
  await expect(page.getByRole("alert")).toContainText("z9");
  await expectAccessible(page);
  await text.fill(`h11=1K,g22=2N${REST}`);
  await text.press("Enter");
  await expect(page).toHaveURL(/g22/);

  await page.reload();
  await maker.button("Play from here").click();
  await maker.click("h1.L1", "g2.L2");
  await maker.link("Edit position").click();
  await expect(text).toHaveValue(/^g22=1K /);
  await maker.button("At a new table").click();
  await maker.tableLink();
  await expect(maker.cell("g2.L2")).toHaveAccessibleName(/White king/);
});
