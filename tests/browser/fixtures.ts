import { join } from "node:path";
import { type BrowserContextOptions, test as base, expect } from "@playwright/test";
import { ProxiedServer } from "../deploy/proxied_server.ts";
import { root, Server } from "../server/support/server.ts";
import { Visitor } from "./visitor.ts";

/** What Chromium logs by itself while a server is down. */
const OUTAGE_NOISE =
  /net::ERR_(CONNECTION|EMPTY_RESPONSE|INTERNET_DISCONNECTED|SOCKET)|WebSocket connection to .* failed/;

/** The same, when Nginx answers for it. */
const PROXIED_OUTAGE_NOISE = /the server responded with a status of 503/;

/** What Chromium logs by itself when the HTTP API refuses a request. */
const REFUSAL_NOISE = /the server responded with a status of 4\d\d/;

/** Gives each file of tests a new server, so that it meets none of another file's tables. */
class ServerPerFile {
  #current: { file: string; server: Server } | undefined;

  constructor(private readonly proxied: boolean) {}

  async serve(file: string): Promise<Server> {
    if (this.#current?.file === file) return this.#current.server;
    await this.remove();
    const rules = join(import.meta.dirname, "house_rules.json");
    const args = [
      "--rules",
      rules,
      "--web",
      join(root, "build/web"),
      "--push-service",
      "localhost",
    ];
    const server = this.proxied ? new ProxiedServer(args) : new Server(args);
    this.#current = { file, server };
    return server.start();
  }

  async remove(): Promise<void> {
    await this.#current?.server.remove();
    this.#current = undefined;
  }
}

interface VisitOptions extends BrowserContextOptions {
  /** Drawing in software is slow, so turn it off where it proves nothing. */
  webgl?: boolean;
}

interface Fixtures {
  server: Server;
  /** Opens an address in a browser of its own, as a new guest. */
  visit(address?: string, options?: VisitOptions): Promise<Visitor>;
  /** Whether the test takes the server down. Any other console error still fails it. */
  outage: boolean;
  /** Whether the test has HTTP requests refused. */
  refusals: boolean;
  /** A further console error that the test causes on purpose. */
  foreseen: RegExp | undefined;
}

export interface WorkerOptions {
  /** Whether `server` is reached through Nginx. */
  proxied: boolean;
}

export const test = base.extend<Fixtures, WorkerOptions & { servers: ServerPerFile }>({
  proxied: [false, { option: true, scope: "worker" }],
  outage: [false, { option: true }],
  refusals: [false, { option: true }],
  foreseen: [undefined, { option: true }],

  servers: [
    async ({ proxied }, use) => {
      const servers = new ServerPerFile(proxied);
      await use(servers);
      await servers.remove();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  server: async ({ servers }, use, { file }) => use(await servers.serve(file)),

  async visit({ browser, server, proxied, outage, refusals, foreseen }, use) {
    const errors: string[] = [];
    await use(async (address = "/", { webgl = true, ...options } = {}) => {
      const context = await browser.newContext({
        baseURL: server.url,
        ignoreHTTPSErrors: true,
        reducedMotion: "reduce",
        // Otherwise every visitor would download the whole client, to keep it for offline use.
        serviceWorkers: "block",
        ...options,
      });
      if (!webgl)
        await context.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await page.goto(address);
      return new Visitor(page);
    });
    for (const context of browser.contexts()) await context.close();
    const excused = (error: string) =>
      (outage && OUTAGE_NOISE.test(error)) ||
      (outage && proxied && PROXIED_OUTAGE_NOISE.test(error)) ||
      (refusals && REFUSAL_NOISE.test(error)) ||
      foreseen?.test(error);
    expect(errors.filter((error) => !excused(error))).toEqual([]);
  },
});

export { expect };
