import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { amount, choice, flag, text } from "../../web/src/settings/setting.ts";

const KEY = "sixfold.setting.1.test";
const stored = new Map<string, string>();
let tab: EventTarget;

beforeEach(() => {
  stored.clear();
  tab = new EventTarget();
  vi.stubGlobal("addEventListener", tab.addEventListener.bind(tab));
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  });
});
afterEach(() => void vi.unstubAllGlobals());

test("a changed setting is there on the next visit, and a default is not stored", () => {
  const volume = amount("test", 0, 10, 5);
  expect(stored.size).toBe(0);
  volume.value = 7;
  expect(amount("test", 0, 10, 5).value).toBe(7);
  volume.value = 5;
  expect(stored.size).toBe(0);
});

test.each(["{", "null", "[]", "11"])(
  "the stored value %s reads as the default, and stays",
  (bad) => {
    stored.set(KEY, bad);
    expect(flag("test", true).value).toBe(true);
    expect(choice("test", ["a", "b"], "b").value).toBe("b");
    expect(amount("test", 0, 10, 5).value).toBe(5);
    expect(text("test", "x").value).toBe("x");
    expect(stored.get(KEY)).toBe(bad);
  },
);

test("a setting follows another tab", () => {
  const sound = flag("test", true);
  stored.set(KEY, "false");
  tab.dispatchEvent(Object.assign(new Event("storage"), { key: KEY }));
  expect(sound.value).toBe(false);
});

test("a setting stops following other tabs when its owner goes", () => {
  const owner = new AbortController();
  const move = text("test", "", owner.signal);
  owner.abort();
  stored.set(KEY, '"e4"');
  tab.dispatchEvent(Object.assign(new Event("storage"), { key: KEY }));
  expect(move.value).toBe("");
});

test("a setting works for the visit where storage is forbidden", () => {
  vi.stubGlobal("localStorage", undefined);
  const sound = flag("test", true);
  sound.value = false;
  expect(sound.value).toBe(false);
});
