// Packs build/ as `./run package` does, and uses the results as an operator would.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { Player } from "../server/support/player.ts";
import { root, temporaryFolder } from "../server/support/server.ts";
import { playToMate } from "./game.ts";
import { InstalledServer } from "./installed.ts";
import { BUILDERS_FOLDERS, ScratchSystem } from "./scratch_system.ts";
import { lacking } from "./tools.ts";

const PROGRAMS = ["sixfold", "sixfold-bridge", "sixfold-load", "sixfold-server"];

const scratch = temporaryFolder();
const release = join(scratch, "release");
const tree = join(scratch, "un packed");
const server = new InstalledServer();

function run([program = "", ...args]: string[], cwd = scratch): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

const works = (program: string, ...args: string[]) => spawnSync(program, args).status === 0;

beforeAll(() => {
  const script = `set -eu; ROOT=$PWD; for part in progress activate deploy; do . .toolchain/$part.sh; done
    activate_toolchain; pack_release "$0"`;
  const [tarball = ""] = run(["bash", "-c", script, release], root).split("\n");
  mkdirSync(tree);
  run(["tar", "-xf", tarball, "-C", tree, "--strip-components=1"]);
}, 600_000);
afterEach(() => server.stop());
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function expectStored(table: string): Promise<void> {
  const reader = await new Player(server).connect();
  await reader.watch(table);
  await expect.poll(() => reader.notation(table).at(-1), { timeout: 30_000 }).toBe("Qh4#");
}

test("the release has its checksums, its migrations and its libraries' licences", () => {
  expect(run(["sha256sum", "--check", "SHA256SUMS"], release)).toContain(".tar.gz: OK");
  expect(readdirSync(join(tree, "share/migrations"))).toEqual(
    readdirSync(join(root, "migrations")),
  );
  const licence = (file: string) => readFileSync(join(tree, "share/licenses", file), "utf8");
  expect(licence("openssl/LICENSE.txt")).toContain("Apache License");
  expect(licence("postgresql/COPYRIGHT")).toContain("PostgreSQL Global Development Group");
  const copyleft = licence("README").match(/^.*: A?GPL.*$/gm) ?? [];
  expect(copyleft.filter((line) => !line.includes("WITH GCC-exception"))).toEqual([]);
});

test("no library looks for anything in the folder of the toolchain that built it", () => {
  const grep = spawnSync("grep", ["-rlF", `${process.env.TOOLCHAIN}/`, join(tree, "lib")]);
  expect([grep.status, String(grep.stdout)]).toEqual([1, ""]);
});

const NAMESPACE = ["--user", "--map-root-user", "--mount"];

describe.skipIf(lacking(works("unshare", ...NAMESPACE, "true")))(
  "the tarball, far from home",
  () => {
    /** With empty folders in place of the toolchain and the checkout, and with no environment. */
    function alone(...command: string[]): string[] {
      const script = `for hidden in "$0" "$1"; do [ ! -d "$hidden" ] || mount -t tmpfs none "$hidden" || exit; done
      shift; exec env -i "$@"`;
      return ["unshare", ...NAMESPACE, "sh", "-c", script, ...BUILDERS_FOLDERS, ...command];
    }

    test("runs each program, where the toolchain and the checkout are out of reach", () => {
      for (const gone of [`${process.env.TOOLCHAIN}/lib`, join(root, "build")]) {
        expect(existsSync(gone)).toBe(true);
        expect(() => run(alone("/bin/ls", gone))).toThrow("No such file");
      }
      expect(readdirSync(join(tree, "bin"))).toEqual(PROGRAMS);
      for (const name of PROGRAMS) {
        expect(run(alone(join(tree, "bin", name), "--help"))).toContain(name);
      }
    });

    test("serves the client and a game from its own files, and restores that game's backup", async () => {
      const program = join(tree, "bin/sixfold-server");
      const [data, restored] = [join(scratch, "data"), join(scratch, "restored")];
      await server.start(alone(program, "--data", data));
      expect(await (await fetch(server.url)).text()).toBe(
        readFileSync(join(root, "build/web/index.html"), "utf8"),
      );
      const table = await playToMate(server, server);

      const postgres = Number.parseInt(readFileSync(`${data}/postgres/postmaster.pid`, "utf8"), 10);
      for (const pid of [server.pid, postgres]) {
        const loaded = readFileSync(`/proc/${pid}/maps`, "utf8").match(/\/.*\.so[.\d]*$/gm) ?? [];
        expect(loaded).toContain(join(tree, "lib/libssl.so.3"));
        const glibc = /\/(ld-linux-x86-64|lib(c|m|dl|rt|pthread|resolv|nss_\w+|cap))\.so/;
        expect(loaded.filter((file) => !file.startsWith(tree) && !glibc.test(file))).toEqual([]);
      }

      await server.stop();
      const backup = join(scratch, "backup");
      run(alone(program, "admin", "--data", data, "backup", backup));
      run(alone(program, "admin", "--data", restored, "restore", backup));
      await server.start(alone(program, "--data", restored));
      await expectStored(table);
    });
  },
);

describe.skipIf(lacking(ScratchSystem.possible))("the Debian package", () => {
  const system = new ScratchSystem();
  const INSTALL = "dpkg --install /release/*.deb";
  const SETTINGS = "/etc/sixfold/sixfold.toml";
  const isEnabled = () => system.attempt("systemctl is-enabled sixfold").stdout.trim();
  let table = "";

  /** As the unit's user and with its command, though without systemd's sandbox. */
  function serve() {
    const command = system.run("sed -n 's/^ExecStart=//p' /usr/lib/systemd/system/sixfold.service");
    const user = ["--reuid=sixfold", "--regid=sixfold", "--clear-groups", "--no-new-privs"];
    return server.start(system.inside("setpriv", ...user, ...command.split(" ")));
  }

  beforeAll(async () => {
    await system.start(release);
    system.run(INSTALL);
  });
  afterAll(() => system.remove());

  test("makes a user and closed folders, enables the service, and serves a game", async () => {
    expect(system.run("getent passwd sixfold")).toMatch(/:\/var\/lib\/sixfold:.*nologin$/);
    expect(system.run("stat -c '%U:%G %a' /etc/sixfold /var/lib/sixfold").split("\n")).toEqual([
      "root:sixfold 750",
      "sixfold:sixfold 700",
    ]);
    expect(system.run("find /opt/sixfold ! -user root -o -perm /022; dpkg -V sixfold")).toBe("");
    expect(isEnabled()).toBe("enabled");
    const version = system.run("dpkg-query -Wf '$" + "{Version}' sixfold");
    expect(system.run("sixfold-server --version")).toContain(version);
    await serve();
    table = await playToMate(server, server);
  });

  test.each(["sixfold.service", "sixfold@second.service"])(
    "systemd-analyze finds %s sound and well confined",
    (unit) => {
      const verify = `systemd-analyze verify --recursive-errors=no --man=no ${unit} 2>&1`;
      expect(system.run(verify)).toBe("");
      const score = system.run(`systemd-analyze security --offline=yes --threshold=20 ${unit}`);
      expect(score).toMatch(/Overall exposure level for \S+ 1\.\d OK/);
    },
  );

  test("a unit waits for the time of day, and one drop-in opens its sandbox to a GPU", () => {
    expect(system.run("cat /usr/lib/systemd/system/sixfold.service")).toMatch(
      /^After=.* time-sync.target/m,
    );
    const devices = () =>
      system.run("systemd-analyze security --offline=yes sixfold.service | grep PrivateDevices=");
    expect(devices()).toContain("has no access to hardware devices");
    const step = /^sudo (install .*gpu\.conf)$/m.exec(
      readFileSync(join(root, "docs/operators/deploy.md"), "utf8"),
    );
    system.run(step?.[1] ?? "false");
    expect(devices()).toContain("potentially has access to hardware devices");
    expect(
      system.run("systemd-analyze verify --recursive-errors=no --man=no sixfold.service 2>&1"),
    ).toBe("");
    system.run("rm -r /etc/systemd/system/sixfold.service.d");
  });

  test("the daily backup is on, and only the server's user can read it", async () => {
    await serve();
    // The package has no psql, so the toolchain's goes in by the cluster's socket.
    const cluster = system.outside("/var/lib/sixfold/postgres");
    const due = "update site set backed_up_at = now() - interval '2 days'";
    run([
      "env",
      "-C",
      cluster,
      "psql",
      "-Xh",
      "/proc/self/cwd",
      "-Usixfold",
      "-c",
      due,
      "postgres",
    ]);
    const backups = () => system.attempt("stat -c '%U %a' /var/lib/sixfold/backups/daily-*.dump");
    await expect.poll(() => backups().stdout, { timeout: 30_000 }).toBe("sixfold 600\n");
  });

  test("an upgrade keeps the operator's settings, and does not enable what they disabled", () => {
    system.run(`echo '# mine' >>${SETTINGS}; systemctl disable sixfold; ${INSTALL}`);
    expect(system.run(`tail -1 ${SETTINGS}`)).toBe("# mine");
    expect(isEnabled()).toBe("disabled");
  });

  test("a release whose PostgreSQL could not read the data is refused", () => {
    const file = "/var/lib/sixfold/postgres/PG_VERSION";
    const refused = system.attempt(`cp ${file} /tmp; echo 9 >${file}; ${INSTALL}`);
    system.run(`cat /tmp/PG_VERSION >${file}`);
    expect(refused.stderr).toContain("is from PostgreSQL 9, and this release has PostgreSQL 18");
    expect(system.run("dpkg --status sixfold")).toContain("Status: install ok installed");
  });

  test("removing keeps the settings, and even purging keeps the games", async () => {
    system.run("dpkg --remove sixfold; test ! -e /opt/sixfold");
    expect(system.run(`tail -1 ${SETTINGS}`)).toBe("# mine");
    expect(system.run("dpkg --purge sixfold; test ! -e /etc/sixfold")).toContain("are kept in");
    system.run(INSTALL);
    expect(isEnabled()).toBe("enabled");
    await serve();
    await expectStored(table);
  });
});
