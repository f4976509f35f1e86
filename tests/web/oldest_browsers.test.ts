import { join } from "node:path";
import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({
  cwd: join(import.meta.dirname, "../../web"),
  flags: ["unstable_native_nodejs_ts_config"],
});

async function findings(filePath: string, code: string): Promise<string[]> {
  const [result] = await eslint.lintText(code, { filePath });
  return result?.messages.map(({ message }) => message) ?? [];
}

test.each([
  ["URL.parse", "src/a.ts", 'const url: URL | null = URL.parse("/");'],
  ["Map.groupBy", "src/a.tsx", "Map.groupBy([1], (one) => one);"],
  ["checkVisibility", "src/a.ts", "element?.checkVisibility();"],
  ["popover", "src/a.tsx", 'const menu = <div popover="auto" />;'],
  ["popover", "index.html", "<div popover></div>"],
  ["Relative colours", "src/a.css", "a { & b { fill: oklch(from var(--a) l c h); } }"],
  ["light-dark", "src/a.css", "a { color: light-dark(red, blue); }"],
])("the check of the oldest browsers refuses %s in %s", async (feature, file, code) => {
  expect(await findings(file, code)).toEqual([expect.stringContaining(feature)]);
});
