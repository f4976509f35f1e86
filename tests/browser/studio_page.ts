import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";

export type NamedText = [name: string, text: string];

/** The Rubik studio, as someone at its page uses it. */
export class StudioPage {
  readonly page: Page;
  readonly state: Locator;
  readonly note: Locator;
  readonly moves: Locator;
  readonly position: Locator;
  readonly formula: Locator;
  readonly stickers: Locator;
  readonly faults: Locator;

  constructor({ page }: { page: Page }) {
    this.page = page;
    this.state = page.getByRole("status", { name: "State" });
    this.note = page.locator(".studio-notes p");
    this.moves = page.locator("[aria-label=Moves] button");
    this.position = page.getByRole("slider", { name: "Position" });
    this.formula = page.getByLabel("Type a formula");
    this.stickers = page.locator(".face-grid td");
    this.faults = page.locator("[aria-label=Faults] li");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async apply(formula: string): Promise<void> {
    await this.formula.fill(formula);
    await this.button("Apply").click();
  }

  async random(size: number, seed: number): Promise<void> {
    await this.page.getByLabel("Size").selectOption(`${size}`);
    await this.page.getByLabel("Seed").fill(`${seed}`);
    await this.button("Random").click();
  }

  async solve(): Promise<void> {
    await this.button("Solve").click();
    await expect(this.page.getByText("Verified")).toBeVisible({ timeout: 240_000 });
  }

  async waitForShorter(): Promise<void> {
    await expect(this.button("Show it")).toBeVisible({ timeout: 240_000 });
  }

  async playToTheEnd(): Promise<void> {
    await this.page.getByLabel("Turns a second").selectOption("1000");
    await this.button("Play the moves").click();
    await expect(this.state).toHaveText("Solved");
    await expect(this.button("Play the moves")).toBeVisible();
  }

  /** Downloads one of the offers of the Save dialog. */
  async save(offer: string): Promise<NamedText> {
    await this.button("Save").click();
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(`Save ${offer}`).click(),
    ]);
    await this.button("Close").click();
    return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
  }

  async open(...files: NamedText[]): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button("Open").click(),
    ]);
    await chooser.setFiles(
      files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
    );
  }

  /** A field of the Share dialog. */
  async shared(label: string, notation?: string): Promise<string> {
    await this.button("Share").click();
    const dialog = this.page.getByRole("dialog");
    if (notation) await dialog.getByLabel(notation).check();
    const text = await dialog.getByLabel(label).inputValue();
    await this.button("Close").click();
    return text;
  }

  async hash(): Promise<string> {
    return JSON.parse((await this.save("the cube"))[1]).stateHash;
  }
}
