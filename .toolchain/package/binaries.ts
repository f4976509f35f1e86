// Puts programs, PostgreSQL and all that they load into a tree that works wherever it is unpacked.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { copy, HOME, run, toolchain } from "./files.ts";

const PROGRAMS = ["sixfold", "sixfold-server", "sixfold-load", "sixfold-bridge"];
const CUDA_MODULE = "libsixfold-cuda.so";

/** Without psql, which links the GPL's readline. */
const POSTGRES = [
  ...["initdb", "postgres", "pg_dump", "pg_restore"].map((name) => `bin/${name}`),
  "lib/dict_snowball.so",
  "lib/plpgsql.so",
];
const POSTGRES_DATA =
  /^(postgres\.bki|[^/]+\.(sql|conf\.sample)|sql_features\.txt|(timezonesets|tsearch_data)\/.+|extension\/plpgsql.+)$/;

/** All that a release takes from the machine on which it runs. */
const GLIBC = /^lib(c|m|mvec|dl|rt|pthread|resolv|util|anl)\.so\.\d$/;

/** The toolchain's folder is written into its libraries. The first of these that fits replaces it. */
const PLACES = [
  ["/share/zoneinfo", "/usr/share/zoneinfo"],
  ["/ssl/certs", "/etc/ssl/certs"],
  ["/ssl/cert.pem", "/etc/ssl/certs/ca-certificates.crt"],
  ["", HOME],
] as const;

/** Rewrites each C string in place. None grows, so nothing moves. */
function relocate(bytes: Buffer): Buffer {
  for (let start = bytes.indexOf(toolchain); start >= 0; start = bytes.indexOf(toolchain, start)) {
    const end = bytes.indexOf(0, start);
    const text = PLACES.reduce(
      (result, [from, to]) => result.replaceAll(toolchain + from, to),
      bytes.toString("utf8", start, end),
    );
    bytes.fill(0, start, end).write(text, start, end - start);
  }
  return bytes;
}

/** The length of the folder for which conda-forge builds, and so the room that each string has. */
const PLACEHOLDER_BYTES = 255;

/**
 * PostgreSQL finds its files from its own place, by comparing the folders for which it was built.
 * The compiler has built their length in, so that works only if they have their first length again.
 */
function relocatePostgres(bytes: Buffer): Buffer {
  for (const folder of ["/bin", "/lib", "/share"]) {
    const short = Buffer.alloc(PLACEHOLDER_BYTES + folder.length + 1);
    short.write(toolchain + folder);
    const long = `${HOME}/lib/postgresql`.padEnd(PLACEHOLDER_BYTES, "/") + folder;
    for (let at = bytes.indexOf(short); at >= 0; at = bytes.indexOf(short, at)) {
      bytes.write(long, at);
    }
  }
  return relocate(bytes);
}

/** The files that these load, by the names under which they ask for them. */
function librariesOf(binaries: string[]): Map<string, string> {
  const libraries = new Map<string, string>();
  for (const [, name = "", path = ""] of run("ldd", ...binaries).matchAll(
    /(\S+) => (.*?)(?: \(|\n)/g,
  )) {
    if (GLIBC.test(name)) continue;
    const file = existsSync(path) ? realpathSync(path) : path;
    if (!file.startsWith(realpathSync(toolchain))) {
      throw new Error(`${name} is not the toolchain's: ${file}`);
    }
    libraries.set(name, file);
  }
  return libraries;
}

/** Returns the files of the toolchain that it copied. */
export function addBinaries(built: string, tree: string): string[] {
  const own = PROGRAMS.map((name) => [join(built, name), join(tree, "bin", name)] as const);
  if (existsSync(join(built, CUDA_MODULE))) {
    own.push([join(built, CUDA_MODULE), join(tree, "lib/sixfold", CUDA_MODULE)]);
  }
  const postgres = POSTGRES.map(
    (file) => [join(toolchain, file), join(tree, "lib/postgresql", file)] as const,
  );
  for (const [from, to] of own) copy(from, to);
  for (const [from, to] of postgres) copy(from, to, relocatePostgres);
  for (const [, to] of [...own, ...postgres]) {
    // RPATH and not RUNPATH, so that LD_LIBRARY_PATH cannot mix other versions in.
    const path = `$ORIGIN/${relative(dirname(to), join(tree, "lib"))}`;
    run(process.env.PATCHELF ?? "patchelf", "--force-rpath", "--set-rpath", path, to);
  }

  // These already look for each other in their own folder.
  const libraries = librariesOf([...own, ...postgres].map(([from]) => from));
  for (const [name, from] of libraries) copy(from, join(tree, "lib", name), relocate);
  run("strip", "--strip-debug", join(tree, "lib/libstdc++.so.6"));

  for (const file of readdirSync(join(toolchain, "share"), { recursive: true, encoding: "utf8" })) {
    if (!POSTGRES_DATA.test(file)) continue;
    copy(join(toolchain, "share", file), join(tree, "lib/postgresql/share", file));
  }
  return [...postgres.map(([from]) => from), ...libraries.values()];
}
