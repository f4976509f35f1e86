import type { CDPSession } from "@playwright/test";
import { Visitor } from "../browser/visitor.ts";
import type { Job, Scaling } from "./scaling.ts";

const SLOWDOWN = 4;

/** A page on a slow CPU. It is timed by how long its main thread is busy, so waits cost nothing. */
export class ThrottledPage extends Visitor {
  private constructor(
    { page }: Visitor,
    private readonly devtools: CDPSession,
    private readonly scaling: Scaling,
  ) {
    super(page);
  }

  static async of(visitor: Visitor, scaling: Scaling): Promise<ThrottledPage> {
    const devtools = await visitor.page.context().newCDPSession(visitor.page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    return new ThrottledPage(visitor, devtools, scaling);
  }

  /** Notes the mean time of `action`, with all that it draws. */
  async time(feature: string, job: Job, action: (round: number) => Promise<unknown>, rounds = 1) {
    await this.#drawn();
    const before = await this.#busyMs();
    for (let round = 0; round < rounds; round++) {
      await action(round);
      await this.#drawn();
    }
    this.scaling.add(feature, job, ((await this.#busyMs()) - before) / rounds);
  }

  /** Notes the longest time for which `action` keeps the page from answering. */
  async timeFreeze(feature: string, job: Job, action: () => Promise<unknown>) {
    const tasks = await this.page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) => {
        durations.push(...list.getEntries().map(({ duration }) => duration));
      }).observe({ type: "longtask" });
      return durations;
    });
    await action();
    // The browser reports no task that is shorter than 50 ms.
    this.scaling.add(feature, job, Math.max(50, ...(await tasks.jsonValue())));
  }

  /** Waits for so many elements. A locator's search would be timed as the page's own work. */
  async until(selector: string, least = 1): Promise<void> {
    await this.page.evaluate(
      async (wanted) => {
        const deadline = performance.now() + 30_000;
        while (document.querySelectorAll(wanted.selector).length < wanted.least) {
          if (performance.now() > deadline) throw new Error(`too few of ${wanted.selector}`);
          await new Promise((resume) => setTimeout(resume, 30));
        }
      },
      { selector, least },
    );
  }

  async open(address: string, selector: string, least = 1): Promise<void> {
    await this.follow(address);
    await this.until(selector, least);
  }

  /** Enters the text at once, as a paste does, in the field that has the focus. */
  async submit(text: string): Promise<void> {
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
  }

  /** Drops a file on the page. */
  async drop(name: string, text: string): Promise<void> {
    await this.page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      { name, text },
    );
  }

  /** Effects run after the frame that follows a change, and may ask for one more. */
  async #drawn(): Promise<void> {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  async #busyMs(): Promise<number> {
    const { metrics } = await this.devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  }
}
