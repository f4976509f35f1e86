import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: "..",
  cacheDir: "build/vitest",
  test: {
    include: ["tests/**/*.test.ts"],
    reporters: ["default", "junit"],
    outputFile: "build/test-results/vitest.xml",
    // Most tests wait for a server, so more files than cores are under way.
    maxWorkers: 2 * availableParallelism(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node loads the rules module as Emscripten wrote it.
    server: { deps: { external: [/build\/wasm\//] } },
  },
});
