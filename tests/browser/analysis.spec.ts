import { readFile } from "node:fs/promises";
import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { typeMove } from "./hands.ts";
import type { Visitor } from "./visitor.ts";

/** The engine would search on after every move, and prove nothing by it. */
async function stopEngine({ page }: Visitor): Promise<void> {
  await page.getByLabel("Run the engine").uncheck();
}

test("variations are made, promoted, deleted and undone, and outlast a reload", async ({
  visit,
}) => {
  const analyst = await visit("/analysis?moves=e4+e5+Nf3&at=1");
  const { page, moves } = analyst;
  await stopEngine(analyst);
  await analyst.cell("c7").dragTo(analyst.cell("c5"));
  await typeMove(analyst, "2. c3 d5");
  await expect(moves).toHaveText(["e4", "e5", "1… c5", "2. c3", "d5", "Nf3"]);
  await expect(page.locator(".opening-name")).toContainText("Sicilian");
  await expect(page).toHaveURL(/moves=e2e4\+c7c5\+c2c3\+d7d5$/);

  await analyst.button("Promote the variation").click();
  await page.reload();
  await expect(moves).toHaveText(["e4", "c5", "1… e5", "2. Nf3", "c3", "d5"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Delete");
  await expect(moves).toHaveText(["e4", "c5", "c3", "d5"]);
  await page.keyboard.press("Control+z");
  await expect(moves).toHaveCount(6);

  await analyst.button("Show attacked squares").click();
  await analyst.cell("g1").hover();
  await expect(page.locator(".cell.attacked")).toHaveCount(3);
  await expect(page.locator(".board-note")).toContainText("attacks e2, f3 and h3");

  await analyst.button("Share").click();
  const download = page.waitForEvent("download");
  await analyst.button("Download PGN").click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(/c5 \( ?1\.\.\. e5/);
});

test("a press on any move leads to it and marks it alone, also after a promotion", async ({
  visit,
}) => {
  const analyst = await visit("/analysis");
  const { page, moves } = analyst;
  await stopEngine(analyst);
  await analyst.button(/^Import$/).click();
  await page.getByLabel("FEN or PGN").fill("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) 2. Nf3 *");
  await analyst.button(/^Open$/).click();
  const current = page.locator(".tree [aria-current=true]");
  const press = async (index: number, text: string, line: string) => {
    await moves.nth(index).click();
    await expect(current).toHaveText([text]);
    await expect.poll(() => new URL(page.url()).searchParams.get("moves")).toBe(line);
  };
  await press(5, "d5", "e2e4 c7c5 c2c3 d7d5");
  await press(6, "Nf3", "e2e4 e7e5 g1f3");
  await press(3, "2. Nf3", "e2e4 c7c5 g1f3");
  await analyst.button("Make it the main line").click();
  await press(3, "2. Nf3", "e2e4 e7e5 g1f3");
  await press(4, "Nf3", "e2e4 c7c5 g1f3");
});

test("the engine's lines follow the settings, and a press plays one", async ({ visit }) => {
  const analyst = await visit("/analysis?fen=1r4k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1");
  const engine = analyst.region("Engine");
  const lines = engine.getByRole("listitem");
  await expect(lines.first()).toContainText("#2");
  await expect(engine).toContainText(/Depth\d+Nodes.+Speed.+Classical\+.+Neural\+/);
  await expect(analyst.page.getByRole("meter")).toHaveAttribute("aria-valuetext", "#2");

  await analyst.button("Search settings").click();
  await analyst.page.getByLabel("Lines", { exact: true }).fill("1");
  await analyst.page.getByLabel("Greatest depth").fill("5");
  await analyst.page.keyboard.press("Escape");
  await expect(engine).toHaveAttribute("aria-busy", "false");
  await expect(lines).toHaveCount(1);
  await expectAccessible(analyst.page);

  await lines.getByRole("button").last().click();
  await expect(analyst.moves).toHaveText(["Rd8+", "Rxd8", "Rxd8#"]);
  await expect(engine).toContainText("Checkmate");
});

test("a bad PGN names its fault and loses nothing; a file offers its games", async ({ visit }) => {
  const analyst = await visit("/analysis?moves=d4", { colorScheme: "dark" });
  const { page } = analyst;
  await stopEngine(analyst);
  await analyst.button("Import").click();
  await page.getByLabel("FEN or PGN").fill("1. e4 e5 2. Ke3");
  await analyst.button(/^Open$/).click();
  await expect(page.getByRole("alert")).toContainText("Ke3");
  await expect(page.getByLabel("FEN or PGN")).toHaveValue("1. e4 e5 2. Ke3");
  await expect(analyst.moves).toHaveText(["d4"]);

  const game = (white: string, moves: string) => `[White "${white}"]\r\n\r\n${moves} *\r\n\r\n`;
  const text = game("Euwe", "1. e4") + game("Réti", "1. Nf3 {<b>quiet</b>} d5");
  const chooser = page.waitForEvent("filechooser");
  await analyst.button("Choose a file").click();
  const buffer = Buffer.from(text, "latin1");
  await (await chooser).setFiles({ name: "old.pgn", mimeType: "text/plain", buffer });
  await analyst.button(/Réti/).click();
  await expect(analyst.moves).toHaveText(["Nf3", "d5"]);
  await expect(analyst.region("Moves")).toContainText("<b>quiet</b>");
  await analyst.button("Studies: old").click();
  await analyst.button(/^Opened games/).click();
  await expect(analyst.moves).toHaveText(["d4"]);
});

test("a FEN whose castling needs Chess960 is set up as Chess960", async ({ visit }) => {
  const analyst = await visit("/analysis");
  const { page } = analyst;
  await stopEngine(analyst);
  await analyst.button("Set up").click();
  await page.getByLabel("FEN").fill("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w BGbg - 0 1");
  await expect(page.getByRole("radio", { name: "Chess960" })).toBeChecked();
  await expect(page.getByLabel("Black O-O-O")).toBeChecked();
  await analyst.button("Analyse this position").click();
  await analyst.link("Play from here").click();
  await expect(page).toHaveURL(/rules=chess960.*KQkq/);
});

test("a position is set up on a phone, and played from", async ({ visit }) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
  const analyst = await visit("/analysis", phone);
  const { page } = analyst;
  await stopEngine(analyst);
  await expectNoSidewaysScroll(page);
  await analyst.button("Set up").tap();
  await analyst.button("Clear").tap();
  await expect(page.getByLabel("Problems")).toContainText("king");
  await expect(analyst.button("Analyse this position")).toBeDisabled();

  await analyst.button(/^White king$/).tap();
  await analyst.cell("e1").tap();
  await analyst.button(/^Black king$/).dragTo(analyst.cell("e8"), { steps: 3 });
  await analyst.cell("h1").press("R");
  await analyst.cell("a4").press("q");
  await analyst.cell("a4").dragTo(page.getByRole("heading"), { steps: 3 });
  await page.getByLabel("White O-O").check();
  await analyst.choose("Side to move", "Black to move");
  await expect(page.getByLabel("FEN")).toHaveValue("4k3/8/8/8/8/8/8/4K2R b K - 0 1");
  await expectAccessible(page);

  await analyst.button("Analyse this position").tap();
  await analyst.cell("e8").tap();
  await analyst.cell("d8").tap();
  await analyst.link("Play from here").tap();
  await expect(page).toHaveURL(/\/local\?.*position=3k4/);
});
