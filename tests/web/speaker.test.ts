import { afterEach, beforeEach, expect, test, vi } from "vitest";

/** As on iOS, where a request to resume waits for one that is made during a gesture. */
class Speaker {
  static made: Speaker;
  state = "running";
  inGesture = false;
  readonly #resumed = Promise.withResolvers<void>();

  constructor() {
    Speaker.made = this;
  }

  resume(): Promise<void> {
    if (this.inGesture) {
      this.state = "running";
      this.#resumed.resolve();
    }
    return this.#resumed.promise;
  }
}

let page: EventTarget;

beforeEach(() => {
  page = new EventTarget();
  vi.resetModules();
  vi.useFakeTimers();
  vi.stubGlobal("AudioContext", Speaker);
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each(["interrupted", "suspended"])(
  "sound that is %s comes back with the next gesture, without what was missed",
  async (state) => {
    const { withSpeaker } = await import("../../web/src/sound/speaker.ts");
    const heard: string[] = [];
    const sound = (name: string) => withSpeaker(() => heard.push(name));
    await sound("before");

    Speaker.made.state = state;
    const missed = sound("missed");
    vi.advanceTimersByTime(60_000);
    Speaker.made.inGesture = true;
    page.dispatchEvent(new Event("touchend"));
    expect(Speaker.made.state).toBe("running");

    await missed;
    await sound("after");
    expect(heard).toEqual(["before", "after"]);
  },
);
