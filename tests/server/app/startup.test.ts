import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chessGame, Player } from "../support/player.ts";
import {
  eventually,
  isRunning,
  runServer,
  runServerWith,
  Server,
  temporaryFolder,
} from "../support/server.ts";

const scratch = temporaryFolder();
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function expectRefusal(args: string[], cause: string): string {
  const { status, stdout, stderr } = runServer(...args);
  expect(stderr).toContain(cause);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  return stderr;
}

function configFile(content: string | Buffer): string[] {
  const path = join(scratch, "sixfold.toml");
  writeFileSync(path, content);
  return ["--config", path, "--check-config"];
}

describe("settings", () => {
  test("a good file passes, as Windows saves it too, and starts nothing", () => {
    const lines = ["port = 9000", 'data = "kept"', "rules = []", "[tls]", 'host = "0.0.0.0"'];
    for (const content of [lines.join("\n"), `\uFEFF${lines.join("  \r\n")}\r\n`]) {
      expect(runServer(...configFile(content))).toMatchObject({ status: 0, stderr: "" });
    }
    expect(existsSync(join(scratch, "kept"))).toBe(false);
  });

  test.each([
    ["\nprot = 1", "line 2: there is no setting 'prot'"],
    ["[tls]\nprot = 1", "line 2: there is no setting 'tls.prot'"],
    ['[tls]\nlog_level = "info"', "'tls.log_level'. Move the line above the first [section]"],
    ['database = " "', "database: the value is empty"],
    ['port = 9000\n[tls]\nport = 9000\nhost = "0.0.0.0"', "cannot share port 9000"],
    ["port = 70000", "line 1: port: '70000' is not a whole number from 0 to 65535"],
    ['port = "80"', "port must be a whole number, without quotes"],
    ["port = ", "line 1"],
    ['behind_proxy = "yes"', "must be true or false"],
    ['host = "example.org"', "is not an IP address"],
    ['host = "0.0.0.0"', "--behind-proxy"],
    ['[tls]\nkey = "key.pem"', "give both or neither"],
    ['[tls]\nkey = "sixfold.toml"\ncertificate = "sixfold.toml"', "holds no PEM certificate"],
    ['rules = ["gone.json"]', `${scratch}/gone.json: No such file`],
    ['log_format = "xml"', "is not text or json"],
    ['[node]\nname = "a b"', "node.name: 'a b' is not 1 to 64 letters"],
    ['data = "sixfold.toml/data"', "is not a folder in which this user may write"],
    ['web = "gone"', "has no index.html"],
    [Buffer.from("\uFEFFport = 1", "utf16le"), "UTF-16"],
  ])("the file %j is refused with its cause", (content, cause) => {
    expectRefusal(configFile(content), cause);
  });

  test("flags override the file, and a bad one is named", () => {
    expect(runServer(...configFile('host = "0.0.0.0"'), "--behind-proxy").status).toBe(0);
    expect(runServer(...configFile('host = "0.0.0.0"'), "--host", "::1").status).toBe(0);
    expectRefusal(["--check-config", "--port", "x"], "--port: 'x' is not a whole number");
    expectRefusal(["--check-config", "--prot", "1"], "--prot");
    expectRefusal(["--check-config", "--config", join(scratch, "gone")], "No such file");
  });

  test("a bad database URL is refused without its password", () => {
    const args = ["--check-config", "--database", "postgresql://me:hunter2@[/x"];
    expect(expectRefusal(args, "not a PostgreSQL URL")).not.toContain("hunter2");
    for (const password of ["x@hunter2", "hunter2/x", "1/hunter2"]) {
      const url = `postgresql://me:${password}@db.invalid/x`;
      expect(expectRefusal(["--check-config", "--database", url], "%40")).not.toContain("hunter2");
    }
    const mistyped = ["--check-config", "--databse", "postgresql://me:hunter2@db.invalid/x"];
    expect(expectRefusal(mistyped, "--databse")).not.toContain("hunter2");
  });

  test("the environment overrides the file, and flags override the environment", () => {
    const [, path = ""] = configFile('host = "0.0.0.0"\nrules = []');
    const refusal = (environment: Record<string, string>, ...flags: string[]) =>
      runServerWith({ SIXFOLD_CONFIG: path, ...environment }, "--check-config", ...flags).stderr;
    expect(refusal({ SIXFOLD_HOST: "" })).toContain("HTTP on 0.0.0.0");
    expect(refusal({ SIXFOLD_HOST: "::1" })).toBe("");
    expect(refusal({ SIXFOLD_HOST: "::1" }, "--host", "::")).toContain("HTTP on ::");
    const proxied = { SIXFOLD_BEHIND_PROXY: "true" };
    expect(refusal({ ...proxied, SIXFOLD_PROXIES: "::1, 127.0.0.2" })).toBe("");
    expect(refusal(proxied, "--behind-proxy=false")).toContain("HTTP on 0.0.0.0");
    expect(refusal({ SIXFOLD_BEHIND_PROXY: "yes" })).toContain("'yes' is not true or false");
    expect(refusal({ SIXFOLD_TLS_PORT: "x" })).toContain("SIXFOLD_TLS_PORT: 'x' is not a whole");
    for (const name of ["SIXFOLD_TLS_PROT", "SIXFOLD_DATABASE_URL", "SIXFOLD_DATA_DIR"]) {
      expect(refusal({ [name]: "1" })).toContain(`'${name}', and there is no such`);
    }
  });

  test("names and keywords count in any letter case", () => {
    const file =
      'Log_Level = "INFO"\nHOST = "LocalHost"\n[AI]\nBook = "None"\n[Farm]\nbackend = "SIMD"';
    const passed = { status: 0, stderr: "" };
    expect(runServer(...configFile(file))).toMatchObject(passed);
    const open = ["--check-config", "--host", "0.0.0.0"];
    expect(
      runServer(...open, "--Behind-Proxy=TRUE", "--LOG-LEVEL", "Debug", "--ai-book", "Built-In"),
    ).toMatchObject(passed);
    const environment = { sixfold_behind_proxy: "True", SIXFOLD_LOG_FORMAT: "JSON" };
    expect(runServerWith(environment, ...open)).toMatchObject(passed);
    expect(runServerWith({ Sixfold_Tls_Prot: "1" }, ...open).stderr).toContain(
      "'Sixfold_Tls_Prot'",
    );
    expectRefusal(configFile("port = 1\nPort = 2"), "port is set twice");
  });

  test("a list from a flag takes the place of the file's", () => {
    const file = configFile('[ai]\nopening_names = ["gone.tsv"]');
    expectRefusal(file, "gone.tsv");
    expectRefusal([...file, "--ai-opening-names", join(scratch, "other.tsv")], "other.tsv");
  });
});

describe("beside a running server", () => {
  const server = new Server();
  beforeAll(() => server.start());
  afterAll(() => server.remove());
  const elsewhere = ["--data", join(scratch, "other"), "--port", "0", "--tls-port", "0"];

  test("a second server is refused its folder and its ports", () => {
    expectRefusal([...elsewhere, "--data", server.data], "is using the data folder");
    const { port } = new URL(server.url);
    expectRefusal([...elsewhere, "--port", port], `port ${port} of 127.0.0.1 is already in use`);
    expectRefusal([...elsewhere, "--tls-port", port], "choose another with --tls-port");
  });

  test("a database that no server could use is refused, by --check-config too", () => {
    server.sql("create database latin encoding 'LATIN1' template template0");
    server.sql("create role visitor login");
    for (const [url, cause] of [
      [server.databaseUrl.replace("/postgres?", "/latin?"), "has the encoding LATIN1"],
      [server.databaseUrl.replace("sixfold@", "visitor@"), "does not let visitor create tables"],
      [`${server.databaseUrl}&options=-cdefault_transaction_read_only%3Don`, "is read-only"],
    ] as const) {
      expectRefusal([...elsewhere, "--database", url, "--check-config"], cause);
      expectRefusal([...elsewhere, "--database", url], cause);
    }
  });

  test("nodes start together on a database whose own isolation level is stricter", async () => {
    server.sql("create database strict");
    server.sql("alter database strict set default_transaction_isolation = 'repeatable read'");
    const url = server.databaseUrl.replace("/postgres?", "/strict?");
    // Both begin to migrate before either can see the other's work.
    const psql = spawn("psql", [url, "-XAtq"]);
    psql.stdin.write("select pg_advisory_lock(hashtextextended('sixfold migrations', 0));\n");
    await once(psql.stdout, "data");
    const nodes = [new Server(["--database", url]), new Server(["--database", url])];
    try {
      const started = Promise.all(nodes.map((node) => node.start()));
      await eventually(() => server.sql("select count(*) from pg_locks where not granted")).toBe(
        "2",
      );
      psql.stdin.end();
      await started;
    } finally {
      await Promise.all(nodes.map((node) => node.remove()));
    }
  });

  test("a password in a flag is hidden from the list of processes", async () => {
    const node = new Server([`--database=${server.databaseUrl.replace("@", ":hunter2@")}`]);
    try {
      await node.start();
      expect(readFileSync(`/proc/${node.pid}/cmdline`, "utf8")).toMatch(/--database=x+\0/);
    } finally {
      await node.remove();
    }
  });

  test("an outside database and the operator's certificate are used, a newer schema is not", async () => {
    server.sql("create database outside");
    const url = server.databaseUrl.replace("/postgres?", "/outside?");
    const pem = join(server.data, "self-signed.pem");
    const other = new Server(["--database", url, "--tls-certificate", pem, "--tls-key", pem]);
    Object.defineProperty(other, "certificate", { value: server.certificate });
    try {
      await other.start();
      await chessGame(other);
      expect(existsSync(join(other.data, "postgres"))).toBe(false);
      Object.defineProperty(other, "databaseUrl", { value: url });
      expect(other.sql("select status from tables")).toBe("playing");
      other.sql("insert into migrations values (999, 'future')");
    } finally {
      await other.remove();
    }
    expectRefusal([...elsewhere, "--database", url], "the database has schema version 999");
    const nowhere = `postgresql:///x?host=${scratch}`;
    expectRefusal(["--check-config", "--database", url], "the database has schema version 999");
    expectRefusal(["--check-config", "--database", nowhere], "cannot connect to the database");
    // Not a refusal, so that a supervisor tries again.
    expect(runServer(...elsewhere, "--database", nowhere)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("cannot connect to the database"),
    });
  });
});

test("a PostgreSQL that does not start is quoted, however long its log has grown", () => {
  const data = join(scratch, "broken");
  mkdirSync(join(data, "postgres"), { recursive: true, mode: 0o700 });
  writeFileSync(join(data, "postgres/PG_VERSION"), "1\n");
  writeFileSync(join(data, "postgres.log"), "");
  truncateSync(join(data, "postgres.log"), 100e6);
  appendFileSync(join(data, "postgres.log"), "\n");
  const { status, stderr } = runServer("--data", data, "--port", "0", "--tls-port", "0");
  expect(stderr).toMatch(/PostgreSQL did not start.*postgresql.conf/s);
  expect(status).toBe(1);
});

test("Ctrl-C tells clients to come back and stops PostgreSQL, whatever the folder's name", async () => {
  const server = new Server([], join(scratch, `it's a "long", odd name é ${"x".repeat(120)}`));
  try {
    await server.start();
    const player = await new Player(server).connect();
    const postgres = server.postgresPid;
    expect(await server.stop("SIGINT")).toBe(0);
    expect(isRunning(postgres)).toBe(false);
    await eventually(() => player.closeCode).toBe(1012);
  } finally {
    await server.remove();
  }
});
