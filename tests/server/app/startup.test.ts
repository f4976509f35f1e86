import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chessGame, Player } from "../support/player.ts";
import { eventually, isRunning, runServer, Server, temporaryFolder } from "../support/server.ts";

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
    ["port = 70000", "line 1: port: '70000' is not a whole number from 0 to 65535"],
    ['port = "80"', "port must be a whole number, without quotes"],
    ["port = ", "line 1"],
    ['behind_proxy = "yes"', "must be true or false"],
    ['host = "example.org"', "is not an IP address"],
    ['host = "0.0.0.0"', "--behind-proxy"],
    ['[tls]\nkey = "key.pem"', "give both or neither"],
    ['[tls]\nkey = "sixfold.toml"\ncertificate = "sixfold.toml"', "holds no PEM certificate"],
    ['rules = ["gone.json"]', `${scratch}/gone.json: No such file`],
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
  });
});

describe("beside a running server", () => {
  const server = new Server();
  beforeAll(() => server.start());
  afterAll(() => server.remove());
  const elsewhere = ["--data", join(scratch, "other"), "--port", "0", "--tls-port", "0"];

  test("a second server is refused its folder, its ports and its database", () => {
    expectRefusal([...elsewhere, "--data", server.data], "is using the data folder");
    const { port } = new URL(server.url);
    expectRefusal([...elsewhere, "--port", port], `port ${port} of 127.0.0.1 is already in use`);
    expectRefusal([...elsewhere, "--tls-port", port], "choose another with --tls-port");
    expectRefusal([...elsewhere, "--database", server.databaseUrl], "is using this database");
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
    expectRefusal([...elsewhere, "--database", nowhere], "cannot connect to the database");
  });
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
