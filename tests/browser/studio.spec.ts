import type { Page } from "@playwright/test";
import { expectAccessible, expectNoSidewaysScroll, setTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { Probe } from "./scene_probe.ts";
import { StudioPage } from "./studio_page.ts";

const FLAT = { webgl: false };
/** Of a 4x4 after F2 2U L', from the description of the file formats. */
const EXAMPLE_HASH = "5e796ebe6723da8b2d738ffec3c48eb5b7692ec194246e4e9af8e485a5d1610e";

/** Drags between two points of the canvas, given from its middle in shares of its height. */
async function drag(page: Page, ...points: [number, number][]): Promise<void> {
  const {
    x = 0,
    y = 0,
    width = 0,
    height = 0,
  } = (await page.locator("canvas").boundingBox()) ?? {};
  for (const [index, [right, down]] of points.entries()) {
    await page.mouse.move(x + width / 2 + right * height, y + (0.5 + down) * height, { steps: 3 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test("a drag turns the layer under it or orbits, and a 32x32 rests between turns", async ({
  visit,
}) => {
  const visitor = await visit("/", { reducedMotion: "no-preference" });
  const studio = new StudioPage(visitor);
  const { page } = studio;
  const probe = await Probe.on(page);
  await visitor.follow("/studio");
  await expect.poll(async () => (await probe.read()).frames).toBeGreaterThan(0);
  await probe.redrawnBy(() => drag(page, [0.04, 0.2], [0.04, -0.1]));
  await probe.redrawnBy(() => drag(page, [0.04, 0.08], [-0.25, 0.04]));
  await probe.redrawnBy(() => drag(page, [-0.48, 0.3], [-0.3, 0.4]));
  await expect(studio.moves).toHaveText(["R", /^(2U|E')$/]);

  await probe.redrawnBy(() => page.getByLabel("Size").selectOption("32"));
  await page.getByLabel("Size").focus();
  await probe.redrawnBy(() => page.keyboard.type("10wf"));
  await expect(studio.moves).toHaveText(["10Fw"]);
  expect(await probe.framesOver(30)).toBe(0);
  expect((await probe.read()).mostCalls).toBeLessThanOrEqual(2);
});

test("keys, buttons and formulas make a history that is undone, exported and reversed", async ({
  visit,
}) => {
  const studio = new StudioPage(await visit("/studio#size=4", FLAT));
  const { page } = studio;
  await expect(page.getByRole("img", { name: "The cube unfolded" })).toBeVisible();
  await studio.apply("F2");
  await page.keyboard.type("2ud");
  await page.keyboard.press("Control+z");
  await studio.button("L'").click();
  expect(await studio.shared("History")).toBe("F2 2U L'");
  expect(await studio.shared("History", "Coordinate")).toBe("Z4x2 Y3 X1'");
  await page.reload();
  expect(await studio.hash()).toBe(EXAMPLE_HASH);

  await studio.button("Reverse the history").click();
  await expect(studio.moves).toHaveText(["X1", "Y3'", "Z4x2"]);
  await studio.playToTheEnd();
  await studio.button("Play backwards").click();
  await expect(studio.position).toHaveValue("0");
  expect(await studio.hash()).toBe(EXAMPLE_HASH);

  await studio.open(["facelets.txt", "UFUFRRRRFDFDDBDBLLLLUBUB\n"]);
  await expect(page.getByLabel("Size")).toHaveValue("2");
  await expect(studio.state).toHaveText("Not solved");
});

test("a formula's fault is selected, and the reading of r is shown", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio#size=4", FLAT));
  const { page } = studio;
  await studio.apply("R’ U 9F D");
  await expect(page.getByRole("alert")).toContainText("column 6");
  await expect(page.locator("mark")).toHaveText(/^9F?$/);
  await expect(studio.formula).toHaveJSProperty("selectionStart", 5);
  await studio.apply("(R U)400001");
  await expect(page.getByRole("alert")).toContainText("more than 100,000 layers");
  await expect(studio.state).toHaveText("Solved");

  await studio.apply("r");
  await expect(page.getByLabel("2R, a slice")).toBeChecked();
  await page.getByLabel("Rw, wide").check();
  await studio.button("Apply").click();
  await expect(studio.moves).toHaveText(["2R", "Rw"]);
});

test("a big cube's solution has stages, and is shared, saved and resumed", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio#size=5", FLAT));
  const { page } = studio;
  await page.getByLabel("Seed").fill("7");
  await studio.button("Scramble").click();
  await expect(studio.note).toHaveText(/60\smoves from seed 7/);
  await studio.solve();
  const stages = page.getByRole("list", { name: "Stages" }).getByRole("button");
  await expect(stages).toContainText(["centres", "edges"]);
  await stages.filter({ hasText: "edges" }).first().click();
  await studio.button("Step on").click();
  const [position, hash] = [await studio.position.inputValue(), await studio.hash()];
  for (const theme of ["light", "neon", "dark"] as const) {
    await setTheme(page, theme);
    await expectAccessible(page);
  }

  const moves = await studio.position.getAttribute("max");
  await page.reload();
  await expect(studio.position).toHaveAttribute("max", `${moves}`);

  const link = await studio.shared("The cube and its moves");
  const friend = new StudioPage(
    await visit(link, { ...FLAT, viewport: { width: 360, height: 740 } }),
  );
  expect(await friend.hash()).toBe(hash);
  await expectNoSidewaysScroll(friend.page);
  await friend.playToTheEnd();

  const start = await studio.save("the solution's start");
  const [whole, part] = [await studio.save("the solution"), await studio.save("the part played")];
  await studio.button("Reset").click();
  await studio.open(whole);
  await expect(studio.note).toContainText("was not opened");
  await studio.open(whole, start);
  await studio.playToTheEnd();
  await studio.open(start, part);
  await expect(studio.note).toContainText("Resumed");
  await expect(studio.position).toHaveValue(position);
  expect(await studio.hash()).toBe(hash);
  await studio.playToTheEnd();
});

test("a solve can be cancelled, and its tables are built only once", async ({ visit }) => {
  const studio = new StudioPage(await visit("/studio", FLAT));
  const { page } = studio;
  await studio.button("Random").click();
  // The worker is held back, or it might finish before the click.
  await page.route("**/rubik_worker*", () => {});
  await studio.button("Solve").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await studio.button("Cancel").click();
  await page.unrouteAll({ behavior: "ignoreErrors" });

  const tablesStoredBySolve = async () => {
    const stored = await page.evaluateHandle(() => {
      const names: string[] = [];
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (record) {
        const request = put.call(this, record);
        this.transaction.oncomplete = () => names.push(record.name);
        return request;
      };
      return names;
    });
    await studio.solve();
    // A transaction waits for those before it.
    await page.evaluate(
      () =>
        new Promise((done) => {
          const opening = indexedDB.open("sixfold.rubik");
          opening.onsuccess = () => {
            opening.result.transaction("tables").objectStore("tables").count().onsuccess = done;
          };
        }),
    );
    return stored.jsonValue();
  };
  expect(await tablesStoredBySolve()).not.toEqual([]);
  await page.reload();
  await studio.button("Random").click();
  expect(await tablesStoredBySolve()).toEqual([]);
});

test("a bad file or link names its fault and leaves the cube alone", async ({ visit }) => {
  const visitor = await visit("/studio#size=4&moves=F2+2U+L'", FLAT);
  const studio = new StudioPage(visitor);
  const [state, history] = [await studio.save("the cube"), await studio.save("the history")];
  expect(history[1]).toBe("# Sixfold history: size=4 start=solved\nZ4x2 Y3 X1'");

  await studio.open(["a.rubik.json", state[1].replace(EXAMPLE_HASH, "0".repeat(64))]);
  await expect(studio.note).toHaveText(/^a.rubik.json was not opened: .*hash/i);
  await studio.open(["b.rubikmoves", "R U\nX9"]);
  await expect(studio.note).toHaveText(/^b.rubikmoves was not opened: .*line 2/);
  await visitor.follow("/studio#size=33");
  await expect(studio.note).toContainText("from 2 to 32");
  await expect(studio.moves).toHaveCount(3);

  await studio.button("Reset").click();
  await studio.open(history);
  await expect(studio.moves).toHaveCount(3);
  expect(await studio.hash()).toBe(EXAMPLE_HASH);
  await studio.page.getByLabel("Size").selectOption("2");
  await studio.open(state);
  await expect(studio.note).toContainText("Opened");
  expect(await studio.hash()).toBe(EXAMPLE_HASH);
});
