import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { By, type WebDriver } from "selenium-webdriver";
import { expect } from "vitest";
import { root } from "../server/support/server.ts";

/** WebGL runs in software, and the machine may be busy. */
const PATIENCE = { timeout: 90_000, interval: 100 };

export const css = By.css;
export const button = (text: string) => By.xpath(`//button[normalize-space()="${text}"]`);
export const cell = (name: string) => css(`.cell[aria-label^="${name}"]`);

/** A browser's tab. Each action waits until the page lets it be done. */
export class Tab {
  constructor(
    private readonly driver: WebDriver,
    readonly browserName: string,
  ) {}

  async open(address: string): Promise<void> {
    await this.driver.get(address);
    await this.driver.executeScript(`
      window.errors = [];
      addEventListener("error", (event) => errors.push(event.message));
      addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
      console.error = (...parts) => errors.push(parts.join(" "));`);
  }

  /** Since the page was opened. */
  errors(): Promise<string[]> {
    return this.driver.executeScript("return errors");
  }

  async click(target: By): Promise<void> {
    await expect.poll(() => this.driver.findElement(target).click(), PATIENCE).toBeFalsy();
  }

  async type(target: By, text: string): Promise<void> {
    await this.click(target);
    await this.driver.findElement(target).sendKeys(text);
  }

  async drag(from: By, to: By): Promise<void> {
    const at = async (target: By) => ({ origin: await this.driver.findElement(target) });
    const mouse = this.driver.actions();
    await mouse
      .move(await at(from))
      .press()
      .move(await at(to))
      .release()
      .perform();
  }

  /** The text of all that match, a line each. */
  expectText(target: By) {
    const read = async () => {
      const found = await this.driver.findElements(target);
      const texts = found.map((element) => element.getAttribute("textContent"));
      return (await Promise.all(texts)).join("\n");
    };
    return expect.poll(read, PATIENCE);
  }

  /** How many pixels higher it is than what it holds. */
  spareHeight(selector: string): Promise<number> {
    return this.driver.executeScript(
      `const element = document.querySelector(arguments[0]);
      const drawn = element.offsetHeight;
      Object.assign(element.style, { bottom: "auto", height: "auto" });
      const needed = element.offsetHeight;
      Object.assign(element.style, { bottom: "", height: "" });
      return drawn - needed;`,
      selector,
    );
  }

  async screenshot(name: string): Promise<void> {
    const folder = join(root, "build/test-results/webdriver");
    mkdirSync(folder, { recursive: true });
    // WebKit gives the last frame that it drew.
    await this.driver.executeAsyncScript(
      "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))",
    );
    const image = await this.driver.takeScreenshot();
    writeFileSync(join(folder, `${this.browserName}-${name}.png`), image, "base64");
  }
}
