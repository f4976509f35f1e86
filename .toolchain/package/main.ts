// Makes a release's tarball and Debian package of a finished build, and prints their paths:
// main.ts BUILD_FOLDER OUTPUT_FOLDER
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { addBinaries } from "./binaries.ts";
import { packDebian } from "./debian.ts";
import { copy, root, run, write } from "./files.ts";
import { addLicences } from "./licences.ts";

const DEPLOY = ["sixfold.toml", "nginx", "prometheus", "grafana"];

function addFiles(build: string, tree: string): void {
  // Of the dashboard, only what is generated.
  const filter = (path: string) => !path.endsWith(".ts");
  const add = (from: string, to: string) =>
    cpSync(from, join(tree, to), { recursive: true, dereference: true, filter });
  add(join(build, "web"), "web");
  add(join(root, "LICENSE"), "LICENSE");
  for (const name of ["README.md", "docs", "migrations"]) add(join(root, name), `share/${name}`);
  for (const name of DEPLOY) add(join(root, "deploy", name), `share/deploy/${name}`);
  // Not beside the units, which the Debian package installs whole.
  add(join(root, "deploy/systemd/gpu.conf"), "share/deploy/gpu.conf");
  for (const [from, to] of [
    ["sixfold.service", "sixfold.service"],
    ["sixfold.service", "sixfold@.service"],
    ["node.conf", "sixfold@.service.d/node.conf"],
  ] as const) {
    copy(join(root, "deploy/systemd", from), join(tree, "share/deploy/systemd", to));
  }
}

function pack(build: string, output: string, work: string): string[] {
  const project = readFileSync(join(root, "CMakeLists.txt"), "utf8");
  const version = /^project\(Sixfold VERSION (\S+)/m.exec(project)?.[1];
  if (!version) throw new Error("CMakeLists.txt names no version");

  const tree = join(work, `sixfold-${version}`);
  addLicences(addBinaries(join(build, "bin"), tree), tree);
  addFiles(build, tree);
  run("chmod", "-R", "u=rwX,go=rX", tree);

  const tarball = join(output, `sixfold-${version}-linux-x86_64.tar.gz`);
  const owner = ["--owner=0", "--group=0", "--numeric-owner"];
  run("tar", ...owner, "--sort=name", "-C", work, "-czf", tarball, basename(tree));
  if (spawnSync("dpkg-deb", ["--version"]).error) {
    console.error("    There is no dpkg-deb on PATH, so no Debian package is made.");
    return [tarball];
  }
  const deb = join(output, `sixfold_${version}_amd64.deb`);
  packDebian(tree, join(work, "debian"), version, deb);
  return [tarball, deb];
}

const [build = "", output = ""] = process.argv.slice(2).map((path) => resolve(path));
process.umask(0o022);
mkdirSync(output, { recursive: true });
const work = mkdtempSync(join(output, ".work-"));
try {
  const files = pack(build, output, work);
  write(
    join(output, "SHA256SUMS"),
    run("env", "-C", output, "sha256sum", ...files.map((file) => basename(file))),
  );
  console.log(files.join("\n"));
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
} finally {
  rmSync(work, { recursive: true });
}
