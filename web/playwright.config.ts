import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import type { WorkerOptions } from "../tests/browser/fixtures.ts";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser"];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.SIXFOLD_CHROMIUM || candidates.find(isProgram);
  if (!found) throw new Error("no Chromium on PATH: install it, or name it in SIXFOLD_CHROMIUM");
  return found;
}

/** Sockets by click and drag, cookies and forms, compressed assets, and an outage. */
const THROUGH_NGINX = [
  /two people play to mate/,
  /an account is managed/,
  /the first screen is under/,
  /open by themselves when it is back/,
];

export default defineConfig<WorkerOptions>({
  projects: [
    { name: "direct" },
    {
      name: "nginx",
      use: { proxied: true },
      grep: process.env.TEST_NGINX_ALL ? undefined : THROUGH_NGINX,
    },
  ],
  testDir: "../tests/browser",
  outputDir: "../build/test-results/browser",
  reporter: [["list"], ["junit", { outputFile: "../build/test-results/playwright.xml" }]],
  workers: "100%",
  forbidOnly: !!process.env.CI,
  // Generous, because WebGL runs in software and the machine may be busy.
  timeout: 300_000,
  expect: { timeout: 45_000 },
  use: {
    actionTimeout: 45_000,
    viewport: { width: 1280, height: 720 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
