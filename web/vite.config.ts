import { defineConfig } from "vite";
import { precompress } from "./scripts/precompress.ts";

export default defineConfig({
  plugins: [precompress()],
  build: {
    outDir: "../build/web",
    emptyOutDir: true,
    // The content security policy allows no fonts or scripts from data: addresses.
    assetsInlineLimit: 0,
    // three.js is one chunk, which only a cube table loads.
    chunkSizeWarningLimit: 700,
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
    // The rules module imports these only when it runs under Node.
    rolldownOptions: { external: ["module", /^node:/], checks: { bundlerTimings: false } },
  },
});
