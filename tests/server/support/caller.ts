import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { WebSocket } from "ws";
import { type Message, Player } from "./player.ts";
import { eventually, root, type Server } from "./server.ts";

const openapi: Message = JSON.parse(readFileSync(join(root, "server/rest/openapi.json"), "utf8"));
const ajv = new Ajv2020().addKeyword("components").addSchema({
  $id: "api",
  components: openapi.components,
});

export const operations: Message[] = Object.entries<Message>(openapi.paths).flatMap(
  ([path, methods]) =>
    Object.entries<Message>(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
      pattern: new RegExp(`^${path.replaceAll(/{\w+}/g, "[^/]+")}$`),
    })),
);

const ndjson = "application/x-ndjson";
const succeeded = new Set<string>();

/** The operations with this tag that have not yet succeeded in this test file. */
export function unexercised(tag: string): string[] {
  return operations
    .filter((operation) => operation.tags.includes(tag))
    .map((operation) => operation.operationId)
    .filter((id) => !succeeded.has(id));
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  body: Message;
}

/** Checks a value against one of openapi.json's schemas, given as a reference. */
function expectFit(name: string, value: unknown, what: string): void {
  expect(ajv.validate(`api${name}`, value) || ajv.errorsText(), what).toBe(true);
}

/** Checks a response against openapi.json. */
function check(method: string, url: URL, response: IncomingMessage, text: string) {
  const { statusCode: status = 0, headers } = response;
  const type = headers["content-type"]?.split(";")[0];
  const body = type === "application/json" ? JSON.parse(text) : {};
  const operation = operations.find((o) => o.method === method && o.pattern.test(url.pathname));
  const what = `${method} ${url.pathname}: ${status} ${text}`;

  const named = operation?.responses[status < 400 ? status : "default"];
  const shared = status < 400 ? named?.$ref?.split("/").at(-1) : "Refused";
  const described = shared ? openapi.components.responses[shared] : named;
  expect(described, what).toBeDefined();
  expect(described.content ? Object.keys(described.content) : [undefined], what).toContain(type);
  const name = type && described.content[type].schema.$ref;
  if (name && type !== ndjson) expectFit(name, body, what);
  if (status < 400) succeeded.add(operation?.operationId);
  else
    expect(openapi.components.schemas.ApiErrorCode.description).toContain(
      `${body.code}: ${status}`,
    );
  return { status, headers, text, body, schema: name };
}

/** A response with a JSON object to a line, as far as it has come. Each must fit its schema. */
export class Lines {
  readonly all: Message[] = [];
  blanks = 0;
  ended = false;

  constructor(
    private readonly response: IncomingMessage,
    schema: string,
  ) {
    response.on("close", () => {
      this.ended = true;
    });
    createInterface({ input: response })
      .on("error", () => {})
      .on("line", (line) => {
        if (line === "") return this.blanks++;
        expectFit(schema, JSON.parse(line), line);
        return this.all.push(JSON.parse(line));
      });
  }

  of(type: string): Message[] {
    return this.all.filter((line) => line.type === type);
  }

  /** Waits until the last line of its type has these fields, and returns it. */
  async until(type: string, fields: Message = {}): Promise<Message> {
    await eventually(() => this.of(type).at(-1)).toMatchObject({ type, ...fields });
    return this.of(type).at(-1) ?? {};
  }

  hangUp(): void {
    this.response.destroy();
  }
}

export const password = "correct horse";
export const blitz = { initial_ms: 300_000, increment_ms: 0 };
const agent = new Agent({ keepAlive: true, maxSockets: 32 });

/** A client of the HTTP API with a cookie jar. Every response must fit openapi.json. */
export class Caller {
  cookie = "";
  account: Message = {};
  headers: Record<string, string> = {};

  /** `address` is the loopback address that it calls from. */
  constructor(
    private readonly server: Server,
    private readonly address = "127.0.0.1",
  ) {}

  private async send(line: string, body: unknown, through: Agent | false) {
    const [method = "", path = ""] = line.split(" ");
    const whole = /^\/(api|game)\//.test(path) || operations.some((each) => each.path === path);
    const url = new URL(whole ? path : `/api/v1${path}`, this.server.url);
    const headers = { cookie: this.cookie, ...this.headers };
    const sent = request(url, { method, headers, agent: through, localAddress: this.address });
    // Node would send a DELETE's body with no length, and it would be read as the next request.
    if (body !== undefined) sent.useChunkedEncodingByDefault = true;
    sent.end(typeof body === "string" ? body : JSON.stringify(body));
    const response: IncomingMessage = (await once(sent, "response"))[0];
    return { method, url, response };
  }

  /** Asks for a response that comes line by line. */
  async stream(line: string, body?: unknown): Promise<Lines> {
    const { method, url, response } = await this.send(line, body, false);
    if (response.headers["content-type"] !== ndjson) throw new Error(await text(response));
    return new Lines(response, check(method, url, response, "").schema);
  }

  /** Sends such as "GET /session". A body that is not a string is sent as JSON. */
  async call(line: string, body?: unknown): Promise<Reply> {
    const { method, url, response } = await this.send(line, body, agent);
    const endless = response.headers["transfer-encoding"] === "chunked";
    if (endless) response.destroy();
    const reply = check(method, url, response, endless ? "" : await text(response));
    const cookie = reply.headers["set-cookie"]?.[0]?.split(";")[0];
    if (cookie) [this.cookie, this.account] = [cookie, reply.body.account ?? this.account];
    return reply;
  }

  /** Sends what must succeed, and returns the body. */
  async ok(line: string, body?: unknown): Promise<Message> {
    const reply = await this.call(line, body);
    expect(reply.status, `${line}: ${reply.text}`).toBeLessThan(300);
    return reply.body;
  }

  /** The code that a request is refused with, if it is. */
  async refusal(line: string, body?: unknown): Promise<string | undefined> {
    return (await this.call(line, body)).body.code;
  }

  async asGuest(): Promise<this> {
    await this.ok("POST /session");
    return this;
  }

  /** Registers, as the guest that it is or as a new one. */
  async register(name: string): Promise<this> {
    await this.asGuest();
    await this.ok("POST /register", { name, password });
    return this;
  }

  async logIn(name: string): Promise<this> {
    await this.ok("POST /login", { name, password });
    return this;
  }

  /** Another caller, with a new API token of this one's. */
  async withToken(...scopes: string[]): Promise<Caller> {
    const { secret } = await this.ok("POST /account/tokens", { label: "a bot", scopes });
    const bot = new Caller(this.server);
    bot.headers.authorization = `Bearer ${secret}`;
    return bot;
  }

  player(): Promise<Player> {
    const player = new Player(this.server);
    player.cookie = this.cookie;
    return player.connect();
  }

  /** Opens a bare WebSocket, which then notes how it is closed; or says why it cannot. */
  socket(): Promise<{ refusal?: string; hello?: Message; closeCode?: number }> {
    const url = new URL("/api/v1/socket", this.server.url);
    const socket = new WebSocket(url, { headers: { cookie: this.cookie, ...this.headers } });
    return new Promise((answered, failed) => {
      socket.on("error", failed).on("upgrade", (response) => check("GET", url, response, ""));
      socket.on("unexpected-response", async (_request, response) =>
        answered({ refusal: check("GET", url, response, await text(response)).body.code }),
      );
      socket.once("message", (data) => {
        const state: Message = { hello: JSON.parse(String(data)) };
        socket.on("close", (code) => Object.assign(state, { closeCode: code }));
        answered(state);
      });
    });
  }
}

/** Plays a game of chess in which Black resigns after a move each, and returns its table. */
export async function whiteWins(white: Player, black: Player, fields: Message = {}) {
  const table = await white.create({ rules: "chess", clock: blitz, ...fields });
  await black.join(table);
  await white.play(table, 1, "e4");
  await black.play(table, 2, "e5");
  await black.do("table.resign", { table });
  await eventually(() => white.log(table).at(-1)?.type).toBe("finished");
  return table;
}
