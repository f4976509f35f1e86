import { expect, type Page } from "@playwright/test";

/** What a page has asked of WebGL, counted outside the product's own code. */
export interface Drawing {
  frames: number;
  /** The most draw calls of any frame. */
  mostCalls: number;
  /** Of all the triangles and lines of the latest frame. */
  corners: number;
  contextsMade: number;
  /** Those that the garbage collector has not freed. */
  contextsKept: number;
}

declare global {
  interface Window {
    drawing(): Drawing;
  }
}

function install(): void {
  const totals = { frames: 0, mostCalls: 0, corners: 0 };
  const contexts: WeakRef<object>[] = [];
  let calls = 0;
  const after = (name: string, count: (context: object, args: number[]) => void) => {
    const original = Reflect.get(WebGL2RenderingContext.prototype, name);
    Reflect.set(WebGL2RenderingContext.prototype, name, function (this: object, ...args: number[]) {
      count(this, args);
      return original.apply(this, args);
    });
  };
  after("clear", (context) => {
    if (!contexts.some((known) => known.deref() === context)) contexts.push(new WeakRef(context));
    totals.frames++;
    totals.corners = 0;
    calls = 0;
  });
  for (const name of ["Arrays", "Elements", "ArraysInstanced", "ElementsInstanced"]) {
    after(`draw${name}`, (_, args) => {
      const copies = name.endsWith("Instanced") ? args.at(-1) : 1;
      totals.corners += (args[name.startsWith("Arrays") ? 2 : 1] ?? 0) * (copies ?? 0);
      totals.mostCalls = Math.max(totals.mostCalls, ++calls);
    });
  }
  window.drawing = () => ({
    ...totals,
    contextsMade: contexts.length,
    contextsKept: contexts.filter((context) => context.deref()).length,
  });
}

/** Watches a page's WebGL, until the page is loaded anew. */
export class Probe {
  readonly #page: Page;

  private constructor(page: Page) {
    this.#page = page;
  }

  static async on(page: Page): Promise<Probe> {
    await page.evaluate(install);
    return new Probe(page);
  }

  read(): Promise<Drawing> {
    return this.#page.evaluate(() => window.drawing());
  }

  /** How many frames are drawn while the browser offers so many chances. */
  framesOver(chances: number): Promise<number> {
    return this.#page.evaluate(async (count) => {
      const before = window.drawing().frames;
      for (let chance = 0; chance < count; chance++) await new Promise(requestAnimationFrame);
      return window.drawing().frames - before;
    }, chances);
  }

  async settled(): Promise<void> {
    await expect.poll(() => this.framesOver(3), { intervals: [0] }).toBe(0);
  }

  /** Does something, and waits until it has been drawn. */
  async redrawnBy(action: () => Promise<unknown>): Promise<void> {
    const { frames } = await this.read();
    await action();
    await expect.poll(async () => (await this.read()).frames).toBeGreaterThan(frames);
    await this.settled();
  }
}
