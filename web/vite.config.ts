import { defineConfig, type Plugin } from "vite";
import { BUILD_TARGETS, OLDEST_BROWSERS_IN_WORDS } from "./browsers.ts";
import { precompress } from "./scripts/precompress.ts";
import { serviceWorker } from "./scripts/service_worker.ts";

// The WebAssembly modules import these only when they run under Node.
const nodeModules = ["module", "worker_threads", /^node:/];

const lateModules = /sixfold_(engine|studio)\.js$/;

const oldestBrowsers = {
  name: "oldest-browsers",
  transformIndexHtml: (page: string) => page.replace("%OLDEST_BROWSERS%", OLDEST_BROWSERS_IN_WORDS),
};

/** Tells the server to look out for the whole client. */
const provisionalMark: Plugin = {
  name: "provisional-mark",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "provisional", source: "" });
  },
};

// The provisional client lasts a minute, so it is neither compressed nor kept for offline use.
export default defineConfig(({ mode }) => {
  const provisional = mode === "provisional";
  const external = provisional ? [...nodeModules, lateModules] : nodeModules;
  return {
    plugins: [oldestBrowsers, provisional ? provisionalMark : [precompress(), serviceWorker()]],
    worker: { format: "es", rolldownOptions: { external } },
    build: {
      target: BUILD_TARGETS,
      outDir: "../build/web",
      emptyOutDir: true,
      // The content security policy allows no fonts or scripts from data: addresses.
      assetsInlineLimit: 0,
      // three.js is one chunk, which only a 3D view loads.
      chunkSizeWarningLimit: 700,
      reportCompressedSize: false,
      license: { fileName: "licenses.txt" },
      rolldownOptions: { external, checks: { bundlerTimings: false } },
    },
  };
});
