// The system's Firefox and WebKit through WebDriver, since Playwright drives only its own builds.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import type { Readable } from "node:stream";
import { Builder, type WebDriver } from "selenium-webdriver";
import { onTestFinished } from "vitest";
import { eventually, temporaryFolder } from "../server/support/server.ts";

export interface Browser {
  name: string;
  driver: string | undefined;
  /** Undefined if it is not installed. */
  capabilities: object | undefined;
}

function find(program: string): string | undefined {
  const { stdout } = spawnSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" });
  return stdout.trim() || undefined;
}

/** Beyond what geckodriver turns off. With no names resolved, nothing but loopback is left. */
const QUIET_FIREFOX = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
};

const firefox = find("firefox-esr") ?? find("firefox");

export const BROWSERS: Browser[] = [
  {
    name: "Firefox",
    driver: find(process.env.SIXFOLD_GECKODRIVER || "geckodriver"),
    capabilities: firefox
      ? {
          browserName: "firefox",
          "moz:firefoxOptions": {
            binary: firefox,
            prefs: { ...QUIET_FIREFOX, "webgl.force-enabled": true },
          },
        }
      : undefined,
  },
  // The driver starts WebKitGTK's MiniBrowser, which makes no requests of its own.
  { name: "WebKit", driver: find("WebKitWebDriver"), capabilities: { browserName: "MiniBrowser" } },
];

export function isInstalled({ driver, capabilities }: Browser): boolean {
  return !!(driver && capabilities && find("Xvfb"));
}

/** Ends it, and all that it starts, with the test. */
function start(program: string, args: string[], env: NodeJS.ProcessEnv): ChildProcess {
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(child, "exit");
  onTestFinished(async () => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
    await exit;
  });
  return child;
}

async function startDisplay(): Promise<string> {
  const args = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"];
  const [number] = await once(start("Xvfb", args, process.env).stdout as Readable, "data");
  return `:${String(number).trim()}`;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Opens it on a display and in a home folder of its own, for the length of the test. */
export async function launch({ driver = "", capabilities }: Browser): Promise<WebDriver> {
  const home = temporaryFolder();
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, DISPLAY: await startDisplay() };
  const port = await freePort();
  start(driver, [`--port=${port}`], env).stdout?.resume();
  const url = `http://127.0.0.1:${port}`;
  await eventually(async () => (await fetch(`${url}/status`)).ok).toBe(true);

  const session = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(url)
    .withCapabilities({ acceptInsecureCerts: true, ...capabilities })
    .build();
  onTestFinished(() => session.quit());
  await session.manage().window().setRect({ width: 1280, height: 860 });
  return session;
}
