// A running server as systemd, a monitor and a log collector see it.
import { execFileSync, spawn } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "node:tls";
import { afterAll, beforeAll, expect, test } from "vitest";
import { blockCommits } from "../support/commits.ts";
import { chessGame, type Message, Player } from "../support/player.ts";
import { eventually, runServer, Server, temporaryFolder } from "../support/server.ts";

const scratch = temporaryFolder();
const [chain, key, socket] = [join(scratch, "crt"), join(scratch, "key"), join(scratch, "notify")];
const certificateFlags = ["--tls-certificate", chain, "--tls-key", key];
const secret = "hunter2-secret";
const host = new Server();
const server = new Server([...certificateFlags, "--log-level", "debug"]);
Object.defineProperty(server, "certificate", { get: () => readFileSync(chain, "utf8") });

/** Node has no datagram sockets in the file system, so Python stands in for systemd. */
const LISTENER = `
import socket, sys
listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
listener.bind(sys.argv[1])
print("bound", flush=True)
while True: print(listener.recv(4096).decode().replace("\\n", " "), flush=True)`;
const systemd = spawn("python3", ["-c", LISTENER, socket]);
const bound = once(systemd.stdout, "data");
let notices = "";
systemd.stdout.on("data", (chunk) => {
  notices += chunk;
});

function issueCertificate(...validity: string[]): X509Certificate {
  const options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=test";
  const files = ["-keyout", key, "-out", chain, "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", [...options.split(" "), ...files, ...validity], { stdio: "pipe" });
  return new X509Certificate(readFileSync(chain));
}

async function servedSerial(): Promise<string> {
  const port = Number(new URL(server.tlsUrl).port);
  const client = connect({ host: "127.0.0.1", port, rejectUnauthorized: false });
  await once(client, "secureConnect");
  const { serialNumber } = client.getPeerCertificate();
  client.destroy();
  return serialNumber;
}

const logged = (): Message[] =>
  server.log
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const get = async (path: string) => (await fetch(server.url + path)).text();

beforeAll(async () => {
  issueCertificate();
  await host.start();
  host.sql("create database site");
  const url = `postgresql://sixfold:${secret}@/site?host=${host.data}/postgres`;
  Object.defineProperty(server, "databaseUrl", { value: url });
  await bound;
  server.environment = {
    NOTIFY_SOCKET: socket,
    WATCHDOG_USEC: "800000",
    SIXFOLD_DATABASE: url,
    SIXFOLD_LOG_FORMAT: "json",
    SIXFOLD_NODE_NAME: "beta",
  };
  await server.start();
});

afterAll(async () => {
  await server.remove();
  await host.remove();
  systemd.kill();
  rmSync(scratch, { recursive: true, force: true });
});

test("systemd hears that the server is ready, and its watchdog is fed again and again", async () => {
  await eventually(() => notices).toMatch(/^bound\nREADY=1 STATUS=Serving\n(WATCHDOG=1\n){3}/);
});

test("the log is JSON, and names the node, the table and the request", async () => {
  const { table } = await chessGame(server);
  const response = await fetch(`${server.url}/api/v1/no\\%22such?secret=${secret}`);
  const request = response.headers.get("x-request-id");
  await eventually(() => logged().find((line) => line.request === request)).toMatchObject({
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    level: "debug",
    node_name: "beta",
    status: "404",
  });
  expect(logged().filter((line) => line.table === table)).not.toEqual([]);
});

test("the metrics count what happens, and no request makes a new series", async () => {
  const { white, black, table } = await chessGame(server);
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  const seek = { rules: "chess", clock: { initial_ms: 60_000, increment_ms: 0 } };
  for (const player of [white, black]) await player.do("seek.start", seek);
  await eventually(() => server.metric("matchmaking_wait_seconds_count")).toBe(2);
  const expected = {
    moves_total: 2,
    move_seconds_count: 2,
    matches_total: 1,
    'tables_total{change="started"}': 3,
    owned_tables: 3,
    live_tables: 3,
    sockets: 4,
    nodes: 1,
    database_up: 1,
    'http_requests_total{area="socket",status="101"}': 4,
  };
  for (const [series, value] of Object.entries(expected)) {
    await eventually(async () => [series, await server.metric(series)]).toEqual([series, value]);
  }
  expect(await server.metric("connections")).toBeGreaterThan(4);
  expect(await server.metric("loop_delay_seconds_count")).toBeGreaterThan(0);

  const series = async () => (await get("/metrics")).replaceAll(/ \S+$/gm, "").split("\n").sort();
  const before = await series();
  for (const name of ["a", "b", "c"]) await get(`/api/v1/${name}`);
  expect(await series()).toEqual(before);
  const text = await get("/metrics");
  for (const queue of ["accounts", "downloads", "passwords", "results", "tables"]) {
    expect(text).toContain(`sixfold_overflows_total{queue="${queue}"} 0`);
  }
  expect(Number(/^process_resident_memory_bytes (.*)/m.exec(text)?.[1])).toBeGreaterThan(1e6);
  expect(Number(/^process_cpu_seconds_total (.*)/m.exec(text)?.[1])).toBeGreaterThan(0);
});

test("SIGHUP takes a new certificate, keeps the old for a bad one, and drops nobody", async () => {
  const player = await new Player(server).connect({ tls: true });
  const reload = async (result: string) => {
    const series = `certificate_reloads_total{result="${result}"}`;
    const before = await server.metric(series);
    process.kill(server.pid, "SIGHUP");
    await eventually(() => server.metric(series)).toBe(before + 1);
  };
  const renewed = issueCertificate("-days", "90");
  await reload("ok");
  await eventually(() => notices).toMatch(/RELOADING=1 MONOTONIC_USEC=\d+\nREADY=1/);

  copyFileSync(key, `${key}.old`);
  const spoilers: [() => unknown, string][] = [
    [() => issueCertificate() && copyFileSync(`${key}.old`, key), key],
    [
      () => issueCertificate("-not_before", "20200101000000Z", "-not_after", "20200201000000Z"),
      "expired at 2020-02-01T00:00:00Z",
    ],
    [() => writeFileSync(chain, "\u00e9"), "holds no PEM certificate"],
    [() => rmSync(chain), "No such file"],
  ];
  for (const [spoil, cause] of spoilers) {
    spoil();
    await reload("failed");
    await eventually(() => logged().findLast((line) => line.cause)?.cause).toContain(cause);
    expect(await servedSerial()).toBe(renewed.serialNumber);
    const checked = runServer("--check-config", "--data", scratch, ...certificateFlags);
    expect(checked.stderr).toContain(cause);
  }
  expect(await server.metric("certificate_expiry_timestamp_seconds")).toBe(
    Date.parse(renewed.validTo) / 1000,
  );
  await player.do("ping");
});

test("a certificate that is near its end is replaced unasked once it has been renewed", async () => {
  const old = issueCertificate("-days", "5");
  process.kill(server.pid, "SIGHUP");
  await eventually(servedSerial).toBe(old.serialNumber);
  const renewed = issueCertificate("-days", "90");
  await eventually(servedSerial).toBe(renewed.serialNumber);
});

test("/readyz names a newer schema and a silent database, while /healthz stays well", async () => {
  server.sql("insert into migrations values (999, 'future')");
  const refused = await fetch(`${server.url}/readyz`);
  expect(refused.status).toBe(503);
  expect(await refused.text()).toContain("migrations: the database has schema version 999");
  server.sql("delete from migrations where version = 999");
  await eventually(() => get("/readyz")).toBe("ready\n");

  await host.stop();
  expect(await get("/readyz")).toContain("database: it does not answer");
  expect(await get("/healthz")).toBe("ok\n");
  expect(await server.metric("database_up")).toBe(0);
  await host.start();
  await eventually(() => get("/readyz")).toBe("ready\n");
  expect(await server.metric("lease_failures_total")).toBe(0);
});

test("a database that has turned read-only counts as down", async () => {
  const setReadOnly = (value: boolean) => {
    host.sql(`alter database site set default_transaction_read_only = ${value}`);
    // A session that ends by itself in the meantime draws a warning.
    host.sql(`set client_min_messages = error;
      select pg_terminate_backend(pid) from pg_stat_activity where datname = 'site'`);
  };
  setReadOnly(true);
  await eventually(() => get("/readyz")).toContain("no lease");
  expect(await server.metric("database_up")).toBe(0);
  setReadOnly(false);
  await eventually(() => server.metric("database_up")).toBe(1);
});

test("a commit that hangs counts as an outage, and players are told", async () => {
  const { white, black, table } = await chessGame(server);
  const release = await blockCommits(server);
  const played = white.play(table, 1, "e4");
  await eventually(() => black.last("status")?.available).toBe(false);
  expect(await get("/readyz")).toContain("stores no moves");
  release();
  await played;
  await eventually(() => black.last("status")?.available).toBe(true);
});

test("a lease that runs out is counted once", async () => {
  server.sql("update nodes set ended = true");
  await eventually(() => server.metric("lease_failures_total")).toBe(1);
});

test("the diagnostics name the build, and neither they nor the log hold the password", async () => {
  const text = await get("/diagnostics");
  const { build, ...rest } = JSON.parse(text);
  expect(runServer("--version").stdout).toBe(`sixfold-server ${build.version} (${build.commit})\n`);
  expect(rest).toMatchObject({ node: { name: "beta" }, database: { private: false, up: true } });
  expect(text).not.toContain(host.data);
  expect(text + server.log + (await get("/metrics"))).not.toContain(secret);
});

test("a stopping server says so to systemd, and on /readyz", async () => {
  issueCertificate();
  await server.stop();
  await server.start([...certificateFlags, "--node-drain-ms", "15000"]);
  notices = "";
  // A client that does not answer the server's goodbye keeps it draining.
  const lingerer = await new Player(server).connect();
  lingerer.socket.pause();
  await get("/readyz");
  const stopped = server.stop("SIGTERM");
  await eventually(() => notices).toContain("STOPPING=1");
  expect(await get("/readyz")).toContain("draining: this server is stopping");
  lingerer.socket.terminate();
  expect(await stopped).toBe(0);
});
