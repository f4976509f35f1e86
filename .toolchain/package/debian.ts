// Wraps a release's tree in a Debian package.
import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { copy, HOME, root, run, write } from "./files.ts";

/** Moves the tree into `work`, and makes `file` of it. */
export function packDebian(tree: string, work: string, version: string, file: string): void {
  const home = join(work, HOME);
  mkdirSync(dirname(home), { recursive: true });
  renameSync(tree, home);

  mkdirSync(join(work, "usr/bin"), { recursive: true });
  for (const name of readdirSync(join(home, "bin"))) {
    symlinkSync(join(HOME, "bin", name), join(work, "usr/bin", name));
  }
  mkdirSync(join(work, "usr/lib/systemd"), { recursive: true });
  run("cp", "-r", join(home, "share/deploy/systemd"), join(work, "usr/lib/systemd/system"));
  copy(join(root, "deploy/sixfold.toml"), join(work, "etc/sixfold/sixfold.toml"));
  write(
    join(work, "usr/share/doc/sixfold/copyright"),
    `${readFileSync(join(root, "LICENSE"))}\nThe bundled libraries' licences are in ${HOME}/share/licenses.\n`,
  );

  const postgres = run(join(home, "lib/postgresql/bin/postgres"), "--version");
  const values: Record<string, string> = {
    VERSION: version,
    KILOBYTES: String(Number.parseInt(run("du", "-sk", "--apparent-size", work), 10)),
    POSTGRES: /\d+/.exec(postgres)?.[0] ?? "",
  };
  const sums = run(
    "sh",
    "-c",
    'cd "$0" && find opt usr -type f -exec md5sum {} + | sort -k2',
    work,
  );
  write(join(work, "DEBIAN/md5sums"), sums);
  for (const name of readdirSync(join(root, "deploy/debian"))) {
    copy(join(root, "deploy/debian", name), join(work, "DEBIAN", name), (bytes) =>
      Buffer.from(String(bytes).replaceAll(/@([A-Z]+)@/g, (all, key) => values[key] ?? all)),
    );
  }
  run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z6", "--build", work, file);
}
