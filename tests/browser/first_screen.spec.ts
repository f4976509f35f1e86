import { gzipSync } from "node:zlib";
import { expect, test } from "./fixtures.ts";

const BUDGET_BYTES = 150_000;

test("the first screen is under 150 KB compressed, and fetches no engine or 3D", async ({
  visit,
}) => {
  const { page, connection } = await visit("/");
  await expect(connection).toHaveText("Online");
  const fetched = await page.evaluate(async () => {
    await document.fonts.ready;
    const entries = ["navigation", "resource"].flatMap((type) =>
      performance.getEntriesByType(type),
    );
    return (entries as PerformanceResourceTiming[]).map(({ name, encodedBodySize }) => ({
      name,
      sent: encodedBodySize,
    }));
  });

  let sent = 0;
  let gzipped = 0;
  for (const file of fetched) {
    const body = await (await page.request.get(file.name)).body();
    expect(file.name).not.toMatch(/\.wasm$/);
    expect(body.includes("WebGLRenderer"), `${file.name} holds three.js`).toBe(false);
    sent += file.sent;
    gzipped += gzipSync(body, { level: 9 }).length;
  }
  const [brotli, gzip] = [sent, gzipped].map((bytes) => Math.round(bytes / 1000));
  console.log(`First screen, ${fetched.length} files: ${gzip} KB with gzip, ${brotli} KB as sent`);
  expect(fetched.map(({ name }) => name)).toContainEqual(expect.stringMatching(/\.woff2$/));
  expect(Math.max(sent, gzipped)).toBeLessThan(BUDGET_BYTES);
});
