import { defineConfig } from "@playwright/test";
import browserTests from "./playwright.config.ts";

export default defineConfig({
  ...browserTests,
  projects: [{ name: "direct" }],
  testDir: "../tests",
  testMatch: ["budgets/*.spec.ts", "browser/first_screen.spec.ts"],
  outputDir: "../build/test-results/budgets",
  reporter: "list",
  timeout: 1_200_000,
});
