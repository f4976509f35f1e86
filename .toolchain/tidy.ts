// Runs clang-tidy on the sources named on standard input: tidy.ts CACHE BUILD_FOLDER...
// It checks whole translation units, as the build groups the sources. A clean result is remembered
// under a hash of the checks, the command and every file of the project that the unit includes,
// so only what a change can affect is checked again.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative, resolve } from "node:path";
import { text } from "node:stream/consumers";

interface Unit {
  source: string;
  build: string;
  command: string;
  inputs: string[];
}

const root = process.cwd();
const [cache = "", ...builds] = process.argv.slice(2);

/** The files that went into each object file, as Ninja recorded them. */
function inputsByObject(build: string): Map<string, string[]> {
  const deps = execFileSync("ninja", ["-C", build, "-t", "deps"], { maxBuffer: 2 ** 30 });
  const inputs = new Map<string, string[]>();
  for (const block of deps.toString().split("\n\n")) {
    const [head = "", ...files] = block.split("\n").map((line) => line.trim());
    inputs.set(
      resolve(build, head.slice(0, head.indexOf(": "))),
      files.map((file) => resolve(build, file)),
    );
  }
  return inputs;
}

function unitsOf(build: string): Unit[] {
  const inputs = inputsByObject(build);
  // Clang cannot read GCC's precompiled headers.
  const commands = readFileSync(join(build, "compile_commands.json"), "utf8").replaceAll(
    / -Winvalid-pch -include \S+| -fpch-preprocess/g,
    "",
  );
  mkdirSync(join(build, "tidy"), { recursive: true });
  writeFileSync(join(build, "tidy/compile_commands.json"), commands);
  const entries: { file: string; command: string; output: string }[] = JSON.parse(commands);
  return entries.map(({ file, command, output }) => ({
    source: relative(root, file),
    build,
    command,
    inputs: inputs.get(resolve(build, output)) ?? [],
  }));
}

/** The toolchain's headers need no hashing: the command holds its folder, named by its hash. */
function stampOf({ source, command, inputs }: Unit): string {
  const hash = createHash("sha256").update(command.replaceAll(root, ""));
  const own = inputs.filter((file) => file.startsWith(root) && existsSync(file));
  for (const file of [".clang-tidy", source, ...own]) hash.update(readFileSync(file));
  return join(cache, hash.digest("hex"));
}

/** clang-tidy knows nothing of what em++ adds to a command. */
function extraArguments({ command }: Unit): string[] {
  if (!command.split(" ", 1)[0]?.includes("em++")) return [];
  const flags = execFileSync("em++", ["--cflags", "-Wno-version-check"]).toString();
  return [
    // Runs only for a build without threads, and takes any `extern const` for a dynamic initialiser.
    "--checks=-bugprone-dynamic-static-initializers",
    ...flags.split(/\s+/).flatMap((flag) => (flag ? [`--extra-arg=${flag}`] : [])),
  ];
}

async function isClean(unit: Unit): Promise<boolean> {
  const stamp = stampOf(unit);
  if (existsSync(stamp)) return true;
  const began = Date.now();
  const tidy = spawn("clang-tidy", [
    "--quiet",
    "-p",
    join(unit.build, "tidy"),
    ...extraArguments(unit),
    unit.source,
  ]);
  const [findings, remarks, status] = await Promise.all([
    text(tidy.stdout),
    text(tidy.stderr),
    new Promise((done) => tidy.on("close", done)),
  ]);
  console.error(`  ${unit.source} (${Math.round((Date.now() - began) / 1000)} s)`);
  if (status !== 0) console.error(findings + remarks);
  else if (unit.inputs.length > 0) writeFileSync(stamp, "");
  return status === 0;
}

mkdirSync(cache, { recursive: true });
const known = builds.flatMap(unitsOf);
const wanted = new Set<Unit>();
for (const source of (await text(process.stdin)).split("\n").filter(Boolean)) {
  const unit = known.find(
    (each) => each.source === source || each.inputs.includes(join(root, source)),
  );
  if (unit) wanted.add(unit);
  else {
    console.error(`${source} is in no build, so it cannot be checked`);
    process.exitCode = 1;
  }
}

// The slowest go first, so that no core is left alone with one at the end.
const waiting = [...wanted].sort((a, b) => a.inputs.length - b.inputs.length);
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let unit = waiting.pop(); unit; unit = waiting.pop()) {
      if (!(await isClean(unit))) process.exitCode = 1;
    }
  }),
);
