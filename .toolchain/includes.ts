// Checks the includes of the C++ files named on standard input, from the root of the tree: that
// each is a file's path, that heavy libraries stay behind their interfaces, and that folders depend
// on each other in one direction only.
import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

/** Only these folders may include these libraries. */
const CONFINED: [string, string[]][] = [
  ["boost/beast", ["server/net/", "loadtest/"]],
  ["pqxx/", ["server/db/"]],
];

/** The build writes it. */
const GENERATED = "migration_list.inc";

const folderOf = (path: string) => /^(server|engine-core)\/[^/]+|^[^/]+/.exec(path)?.[0] ?? path;

const faults: string[] = [];
/** For each folder, those that it includes, each with one file that does. */
const uses = new Map<string, Map<string, string>>();

for (const file of (await text(process.stdin)).split("\n").filter(Boolean)) {
  const includes = readFileSync(file, "utf8").matchAll(/^#include (["<])(.+?)[">]/gm);
  for (const [, mark, path = ""] of includes) {
    if (mark === "<") {
      const [, folders] = CONFINED.find(([library]) => path.startsWith(library)) ?? [];
      if (folders?.every((folder) => !file.startsWith(folder))) {
        faults.push(`${file}: only ${folders.join(" and ")} may include <${path}>`);
      }
    } else if (!existsSync(path)) {
      if (path !== GENERATED) faults.push(`${file}: "${path}" is not a file's path from the root`);
    } else if (folderOf(path) !== folderOf(file)) {
      uses.set(folderOf(file), (uses.get(folderOf(file)) ?? new Map()).set(folderOf(path), file));
    }
  }
}

const visited = new Set<string>();

function findCircles(folder: string, trail: [folder: string, file: string][]): void {
  const start = trail.findIndex(([earlier]) => earlier === folder);
  if (start >= 0) {
    const files = trail.slice(start).map(([, file]) => file);
    faults.push(`folders include each other in a circle: ${[...files, folder].join(" -> ")}`);
  }
  if (visited.has(folder)) return;
  visited.add(folder);
  for (const [used, file] of uses.get(folder) ?? []) findCircles(used, [...trail, [folder, file]]);
}

for (const folder of uses.keys()) findCircles(folder, []);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
