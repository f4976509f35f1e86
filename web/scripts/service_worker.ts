import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { type Plugin, transformWithOxc } from "vite";

const SOURCE = join(import.meta.dirname, "../src/offline/service_worker.ts");
const OUTPUT = "service-worker.js";
/** Each network is larger than all the rest, and many players never need it. */
const ON_DEMAND = /\.(net|nnue)$/;

/** Writes the service worker of a built client, with the list of its files. */
export async function writeServiceWorker(folder: string): Promise<void> {
  const files = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.name !== OUTPUT && !/\.(gz|br)$/.test(entry.name))
    .map((entry) => `/${relative(folder, join(entry.parentPath, entry.name))}`)
    .sort();
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(await readFile(join(folder, file)));
  const release = {
    id: hash.digest("hex").slice(0, 16),
    files: files.filter((file) => !ON_DEMAND.test(file)),
    onDemand: files.filter((file) => ON_DEMAND.test(file)),
  };
  const { code } = await transformWithOxc(await readFile(SOURCE, "utf8"), SOURCE);
  await writeFile(join(folder, OUTPUT), `const RELEASE = ${JSON.stringify(release)};\n${code}`);
}

export function serviceWorker(): Plugin {
  return { name: "service-worker", writeBundle: ({ dir = "." }) => writeServiceWorker(dir) };
}
