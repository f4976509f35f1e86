import { defineConfig } from "@playwright/test";
import browserTests from "./playwright.config.ts";

export default defineConfig({
  ...browserTests,
  projects: [{ name: "direct" }],
  testDir: "../tests",
  testMatch: ["budgets/*.spec.ts", "browser/first_screen.spec.ts"],
  outputDir: "../build/test-results/budgets",
  // The WebAssembly modules are ES modules, which Playwright would take for CommonJS.
  build: { external: ["**/build/wasm/**"] },
  reporter: "list",
  timeout: 1_200_000,
  // Timings need the machine to themselves.
  workers: 1,
});
