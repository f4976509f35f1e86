import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileOf, PARTS } from "../../web/src/boards/three/model_parts.ts";
import { root, Server, temporaryFolder } from "../server/support/server.ts";
import { expect, test } from "./fixtures.ts";
import { placeOfCell, placeOfSquare } from "./scene_pointer.ts";
import { Probe } from "./scene_probe.ts";
import type { Visitor } from "./visitor.ts";

const SMALL = { width: 920, height: 520 };
const PYRAMID =
  "\ufeffmtllib none.mtl\r\nv 0 0 0\r\nv 4 0 0\r\nv 4 0 4\r\nv 0 0 4\r\nv 2 9 2\r\n" +
  "f 1 2 3 4\r\nf 2 1 5\r\nf 3 2 5\r\nf 4 3 5\r\nf 1 4 5\r\n";

async function click({ page }: Visitor, square: string, flipped = false): Promise<void> {
  await page.locator("canvas").click({ position: await placeOfSquare(page, square, flipped) });
}

async function drag({ page }: Visitor, from: string, to: string): Promise<void> {
  const canvas = page.locator("canvas");
  await canvas.dragTo(canvas, {
    sourcePosition: await placeOfSquare(page, from),
    targetPosition: await placeOfSquare(page, to),
    steps: 2,
  });
}

test("chess is played on the 3D board by click and drag, from both sides", async ({ visit }) => {
  const player = await visit("/settings", { viewport: SMALL });
  const { page } = player;
  await page.getByLabel("Show the board in 3D").check();
  await page.goto("/local?rules=chess&seats=me,me");
  const probe = await Probe.on(page);

  await click(player, "e2");
  await click(player, "e4");
  await expect(player.moves).toHaveText(["e4"]);
  await drag(player, "d7", "d5");
  await expect(player.moves).toHaveText(["e4", "d5"]);
  await drag(player, "e4", "e6");
  await probe.redrawnBy(() => player.button(/Flip/).click());
  await click(player, "f1", true);
  await click(player, "b5", true);
  await expect(player.moves).toHaveText(["e4", "d5", "Bb5+"]);

  const position = await placeOfSquare(page, "c6", true);
  await page.locator("canvas").click({ position, button: "right", modifiers: ["Shift"] });
  await expect(page.locator(".shapes > *")).toHaveClass(["red"]);

  await probe.settled();
  expect(await probe.framesOver(30)).toBe(0);
});

test("both views use what they can of a set with a missing and a broken file", async ({
  visit,
}) => {
  const models = temporaryFolder();
  for (const part of PARTS.filter((name) => name !== "black_rook")) {
    const file = join(models, "pyramids", fileOf(part));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, part === "white_knight" ? "v 0 0 0\nf 1 2 3\n" : PYRAMID);
  }
  const server = new Server(["--models", models, "--web", join(root, "build/web")]);
  try {
    await server.start();
    const player = await visit("/settings", { viewport: SMALL, baseURL: server.url });
    const { page } = player;
    await page.getByLabel("Show the board in 3D").check();
    await player.choose("3D models", "pyramids");
    await expect(page.getByText("12 of 14 models loaded")).toBeVisible();

    await page.goto("/local?rules=chess&seats=me,me");
    await page.getByText("12 of 14 models loaded").click();
    await expect(page.locator(".model-faults li")).toHaveText([
      'Pieces/white_knight.obj: line 2: there is no vertex "2"',
      "Pieces/black_rook.obj: the file is missing",
    ]);

    await page.goto("/local?rules=rubik&seats=me,me,me,me,me,me");
    await expect(page.getByText("12 of 14 models loaded")).toBeVisible();
    await placeOfCell(page, 0);
    const probe = await Probe.on(page);
    await probe.redrawnBy(() => page.getByLabel("Show rank 4").check());
    const modelled = await probe.read();
    expect(modelled.mostCalls).toBeLessThan(60);
    await player.button("3D view options").click();
    await probe.redrawnBy(() => player.choose("3D models", "Built in"));
    await expect(page.locator(".model-badge")).toHaveCount(0);
    // Pyramids have far fewer corners than the built-in pieces.
    expect((await probe.read()).corners).toBeGreaterThan(2 * modelled.corners);
    await page.close();
  } finally {
    await server.remove();
    rmSync(models, { recursive: true });
  }
});
