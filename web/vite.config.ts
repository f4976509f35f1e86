import { defineConfig } from "vite";
import { precompress } from "./scripts/precompress.ts";
import { serviceWorker } from "./scripts/service_worker.ts";

// The WebAssembly modules import these only when they run under Node.
const external = ["module", "worker_threads", /^node:/];

export default defineConfig({
  plugins: [precompress(), serviceWorker()],
  worker: { format: "es", rolldownOptions: { external } },
  build: {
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
});
