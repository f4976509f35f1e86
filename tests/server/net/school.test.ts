import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { Agent as TlsAgent } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, expect, test } from "vitest";
import { Nginx } from "../../deploy/nginx.ts";
import { password } from "../support/caller.ts";
import { Player, type Site } from "../support/player.ts";
import { root, Server } from "../support/server.ts";

const PUPILS = 300;
const AT_ONCE = 30;
const BROWSER_CONNECTIONS = 6;
/** Each test hashes 300 passwords. */
const timeout = 600_000;

const defaults = ["--rate-scale", "1", "--web", join(root, "build/web")];
const server = new Server();
const nginx = new Nginx([server]);
const pupils: Pupil[] = [];
afterEach(async () => {
  for (const pupil of pupils.splice(0)) pupil.leave();
  await server.stop();
});
afterAll(async () => {
  await nginx.remove();
  await server.remove();
});

/** Asks what a browser asks, on connections that it keeps open. */
class Pupil {
  readonly player: Player;
  private readonly agent: Agent;

  constructor(private readonly site: Site) {
    this.player = new Player(site);
    this.agent = new (site.url.startsWith("https") ? TlsAgent : Agent)({ keepAlive: true });
  }

  async ask(method: string, path: string, body?: object): Promise<void> {
    const headers = { cookie: this.player.cookie };
    const sent = request(this.site.url + path, { method, headers, agent: this.agent });
    const response: IncomingMessage = (await once(sent.end(JSON.stringify(body)), "response"))[0];
    const answer = await text(response);
    expect(response.statusCode, `${path}: ${answer}`).toBe(200);
    this.player.cookie = response.headers["set-cookie"]?.[0]?.split(";")[0] ?? headers.cookie;
  }

  async connect(): Promise<void> {
    await this.player.connect();
    await this.player.do("lobby.watch", { listed: false });
    await this.ask("GET", "/api/v1/sets");
  }

  leave(): void {
    this.player.socket?.terminate();
    this.agent.destroy();
  }
}

/** Each loads the page, comes in as a guest, takes a name at `path` and opens a table. */
async function schoolArrives(site: Site, path: string): Promise<void> {
  const arriveInTurn = async () => {
    while (pupils.length < PUPILS) {
      const pupil = new Pupil(site);
      const name = `Pupil${pupils.push(pupil)}`;
      await Promise.all(Array.from({ length: BROWSER_CONNECTIONS }, () => pupil.ask("GET", "/")));
      await pupil.connect();
      await pupil.ask("GET", "/api/v1/leaderboards");
      await pupil.ask("POST", path, { name, password });
      await pupil.connect();
      expect(pupil.player.account.name).toBe(name);
      await pupil.player.create({ rules: "chess", listed: false });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, arriveInTurn));
  await Promise.all(pupils.map(({ player }) => player.do("ping")));
  expect(server.log).not.toContain("rate_scale");
}

test("300 people behind one address register, at default settings", { timeout }, async () => {
  await schoolArrives(await server.start(defaults), "/api/v1/register");
});

test("the same 300 log in through the shipped Nginx site", { timeout }, async () => {
  await server.start([...defaults, "--behind-proxy"]);
  await schoolArrives(await nginx.start(), "/api/v1/login");
});
