import { createHash } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import type { Plugin } from "vite";

const COMPRESSIBLE = /\.(css|html|js|net|nnue|svg|txt|wasm)$/;

/** Brotli takes seconds over a larger file, and the large ones seldom change. */
const REMEMBERED_BYTES = 200_000;
const REMEMBERED = join(import.meta.dirname, "../../build/brotli");

async function brotli(bytes: Buffer): Promise<Buffer> {
  const compress = () => promisify(brotliCompress)(bytes);
  if (bytes.length < REMEMBERED_BYTES) return compress();
  const path = join(REMEMBERED, createHash("sha256").update(bytes).digest("hex"));
  return readFile(path).catch(async () => {
    const packed = await compress();
    await mkdir(REMEMBERED, { recursive: true });
    await writeFile(`${path}.part`, packed);
    await rename(`${path}.part`, path);
    return packed;
  });
}

/** Writes a `.gz` and a `.br` copy beside each compressible file, for the server to send. */
export function precompress(): Plugin {
  return {
    name: "precompress",
    async writeBundle({ dir = "." }, bundle) {
      const names = Object.keys(bundle).filter((name) => COMPRESSIBLE.test(name));
      await Promise.all(
        names.map(async (name) => {
          const path = join(dir, name);
          const bytes = await readFile(path);
          await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: 9 }));
          await writeFile(`${path}.br`, await brotli(bytes));
        }),
      );
    },
  };
}
