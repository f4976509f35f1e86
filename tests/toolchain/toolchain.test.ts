import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { root, temporaryFolder } from "../server/support/server.ts";

let folder = "";
beforeEach(() => {
  folder = temporaryFolder();
});
afterEach(() => rmSync(folder, { recursive: true }));

describe("without micromamba on PATH", () => {
  const program = "#!/bin/sh\necho downloaded\n";

  /** Publishes a release in a local folder, and asks for micromamba. */
  function find(checksum: string | null) {
    for (const name of ["bin", "release", "cache"]) mkdirSync(join(folder, name));
    for (const tool of ["curl", "sha256sum", "rm", "chmod", "mv"]) {
      const path = spawnSync("which", [tool], { encoding: "utf8" }).stdout.trim();
      symlinkSync(path, join(folder, "bin", tool));
    }
    writeFileSync(join(folder, "release/micromamba-linux-64"), program);
    if (checksum) writeFileSync(join(folder, "release/micromamba-linux-64.sha256"), checksum);
    const script = `set -eu; . .toolchain/progress.sh; . .toolchain/micromamba.sh
      found=$(find_micromamba "$0"); "$found"`;
    return spawnSync("/bin/bash", ["-c", script, join(folder, "cache")], {
      cwd: root,
      encoding: "utf8",
      env: { PATH: join(folder, "bin"), SIXFOLD_MICROMAMBA_RELEASE: `file://${folder}/release` },
    });
  }

  test("the release is downloaded, checked and used", () => {
    const checksum = createHash("sha256").update(program).digest("hex");
    expect(find(checksum)).toMatchObject({ status: 0, stdout: "downloaded\n" });
  });

  test.each([
    ["0".repeat(64), "but the published one is"],
    [null, "could not download"],
  ])("with the checksum %s nothing is kept, and the way by hand is named", (checksum, cause) => {
    const { status, stderr } = find(checksum);
    expect(status).toBe(1);
    expect(stderr).toContain(cause);
    expect(stderr).toContain("Install micromamba by hand");
    expect(readdirSync(join(folder, "cache"))).toEqual([]);
  });
});

describe("the closing count", () => {
  function tally(files: Record<string, string>) {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const suites = ["doctest", "vitest", "playwright"];
    return spawnSync(process.execPath, [join(root, ".toolchain/tally.ts"), folder, ...suites], {
      encoding: "utf8",
    });
  }
  const good = {
    "doctest.txt": "passed a\nskipped needs data\n",
    "vitest.xml": '<testcase classname="x" name="b"/><testcase name="c"><skipped/></testcase>',
    "playwright.xml": '<testcase name="d">\n</testcase>',
  };

  test("adds up the suites, and names what was skipped", () => {
    expect(tally(good)).toMatchObject({
      status: 0,
      stdout: "skipped: needs data\nskipped: c\n3 passed, 0 failed, 2 skipped\n",
    });
  });

  test.each([
    ["a failed test", { "playwright.xml": '<testcase name="d"><failure/></testcase><testcase/>' }],
    ["a suite that crashed", { "failed-suites.txt": "doctest\n" }],
  ])("fails for %s", (_, change) => {
    const { status, stdout } = tally({ ...good, ...change });
    expect(status).toBe(1);
    expect(stdout).toMatch(/3 passed, 1 failed, 2 skipped\n$/);
  });
});

describe("the check of includes", () => {
  function check(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(join(folder, dirname(path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return spawnSync(process.execPath, [join(root, ".toolchain/includes.ts")], {
      cwd: folder,
      input: Object.keys(files).join("\n"),
      encoding: "utf8",
    });
  }
  const good = {
    "server/ws/client.cpp": '#include "server/chat/chat.hpp"\n',
    "server/chat/chat.hpp": "#include <string>\n",
    "server/net/stream.hpp": "#include <boost/beast/core.hpp>\n",
  };

  test("passes includes that are paths and point one way", () => {
    expect(check(good)).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    ['#include "chat.hpp"', "is not a file's path"],
    ["#include <boost/beast/core.hpp>", "only server/net/ and loadtest/"],
    ['#include "server/ws/client.cpp"', "in a circle"],
  ])("refuses %s in a feature", (line, cause) => {
    const { status, stderr } = check({ ...good, "server/chat/limits.cpp": line });
    expect(status).toBe(1);
    expect(stderr).toContain(cause);
  });
});

describe("a failed step of a build", () => {
  /** Runs a command among the build's functions, in a project of its own. */
  function build(command: string) {
    const script = `set -euo pipefail; . .toolchain/progress.sh; . .toolchain/build.sh; ${command}`;
    const env = { ...process.env, ROOT: folder, TOOLCHAIN: "toolchain" };
    return spawnSync("bash", ["-c", script], { cwd: root, env });
  }

  test("leaves the client that is being served", () => {
    mkdirSync(join(folder, "build/web"), { recursive: true });
    writeFileSync(join(folder, "build/web/provisional"), "");
    expect(build("npm() { false; }; quietly build_web whole").status).toBe(1);
    expect(readdirSync(join(folder, "build"), { recursive: true })).toEqual([
      "web",
      "web/provisional",
    ]);
  });

  test("leaves a folder to be configured again", () => {
    mkdirSync(join(folder, "build"));
    writeFileSync(join(folder, "build/.configured"), "an earlier toolchain");
    expect(build('quietly configure "$BUILD" false').status).toBe(1);
    expect(readdirSync(join(folder, "build"))).toEqual([]);
  });
});
