import { expect, type Locator, type Page } from "@playwright/test";
import { clickCell } from "./scene_pointer.ts";

export const PASSWORD = "correct horse";

export interface TableChoices {
  /** The number of players. */
  players?: number;
  /** The seats to change from "you first, against the AI", by name. */
  seats?: Record<string, "You" | "AI" | "Open" | "Invite">;
  rounds?: number;
  position?: string;
}

/** Someone at a browser, who acts only through the page. */
export class Visitor {
  readonly page: Page;
  readonly status: Locator;
  readonly moves: Locator;
  readonly result: Locator;
  readonly connection: Locator;
  readonly targets: Locator;
  readonly name: Locator;
  readonly chat: Locator;
  readonly notices: Locator;
  /** What a screen reader has been told, latest last. */
  readonly heard: Locator;

  constructor(page: Page) {
    this.page = page;
    this.status = page.locator("h1");
    this.moves = page.locator("[aria-label=Moves] button");
    this.result = page.locator("[aria-label=Result]");
    this.connection = page.locator("[aria-label=Connection]");
    this.targets = page.locator(".cell.target");
    this.name = page.locator(".account");
    this.chat = page.locator(".chat-line bdi");
    this.notices = page.locator("[aria-label=Notices]");
    this.heard = page.locator("#announcements p");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name });
  }

  /** A cell of the chess board or the flat boards, by a name such as "e4" or "d4.L1". */
  cell(name: string): Locator {
    return this.page.locator(`.cell[aria-label^="${name}"]`);
  }

  seat(name: string): Locator {
    return this.page.locator(`.seat[aria-label="${name}"]`);
  }

  link(name: string): Locator {
    return this.page.getByRole("link", { name, exact: true });
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** Goes to an address as a link on the page would, so the page and its memory live on. */
  async follow(address: string): Promise<void> {
    await this.page.evaluate((href) => {
      const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
      link.click();
      link.remove();
    }, address);
  }

  /** Fills in and sends the form to register or to log in, which must be on its way. */
  async enter(way: "Register" | "Log in", name: string, password = PASSWORD): Promise<void> {
    await expect(this.status).toHaveText(way);
    await this.page.getByLabel("Name").fill(name);
    await this.page.getByLabel("Password").fill(password);
    await this.button(way).click();
  }

  async say(text: string): Promise<void> {
    await this.page.getByLabel("Message").fill(text);
    await this.page.keyboard.press("Enter");
    await expect(this.chat.last()).toHaveText(text);
  }

  /** Presses a button, and the one of the same name in the dialog that asks again. */
  async confirm(name: string): Promise<void> {
    // With its case, since a rival's "pass" or "resign" in the list of moves is a button too.
    await this.button(new RegExp(name)).click();
    await this.page.getByRole("dialog").getByRole("button", { name }).click();
  }

  async choose(group: string, option: string): Promise<void> {
    await this.page
      .locator(`fieldset[aria-label="${group}"]`)
      .getByLabel(option, { exact: true })
      .check();
  }

  /** Fills in and sends the custom table's form, which must be on the screen. */
  async submitTable({ players, seats = {}, rounds, position }: TableChoices = {}): Promise<void> {
    if (players) await this.choose("Players", String(players));
    for (const [seat, choice] of Object.entries(seats)) await this.choose(seat, choice);
    if (rounds) await this.page.getByLabel("Round limit").fill(String(rounds));
    if (position) await this.page.getByLabel("Start position").fill(position);
    await this.button(/Start the game|Open the table|Send the challenge/).click();
  }

  /** The table's address, once the page has got there. */
  async tableLink(): Promise<string> {
    await expect(this.page).toHaveURL(/\/t\/\w+$/);
    return this.page.url();
  }

  async awaitTurn(): Promise<void> {
    await expect(this.status).toHaveText(/^Your turn/);
  }

  /** Clicks two cells, whoever's turn it is. */
  async move(from: string, to: string): Promise<void> {
    await this.cell(from).click();
    await this.cell(to).click();
  }

  async click(from: string, to: string): Promise<void> {
    await this.awaitTurn();
    await this.move(from, to);
  }

  async drag(from: string, to: string): Promise<void> {
    await this.awaitTurn();
    await this.cell(from).dragTo(this.cell(to), { steps: 4 });
  }

  /** Clicks where a cell appears in the 3D view, as `side` first sees it. */
  async clickInCube(name: string, side: number): Promise<void> {
    await clickCell(this.page, Number(await this.cell(name).getAttribute("data-cell")), side);
  }

  /** What every occupied cell holds, in words. */
  async position(): Promise<string[]> {
    const labels = await this.page
      .locator(".cell")
      .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
    return labels.filter((label) => label.includes(",")).sort();
  }
}
