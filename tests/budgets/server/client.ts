import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { WebSocket } from "ws";
import type { Message } from "../../server/support/player.ts";
import type { Stopwatch } from "./stopwatch.ts";

const agent = new Agent({ keepAlive: true });

/**
 * A person or a bot. Unlike the tests' clients it checks no schema, which would take longer than the
 * server does. A feature is a route, whose {names} come from `fields`, or a type of message. It may
 * end in a note in brackets.
 */
export class Client {
  account: Message = {};
  stopwatch: Stopwatch | undefined;
  private cookie = "";
  private socket: WebSocket | undefined;
  private sent = 0;
  private readonly waiting = new Map<string, (answer: Message) => void>();

  constructor(private readonly url: string) {}

  /** Gives the answer's JSON. `fields.body` is sent, and `fields.refused` expects a refusal. */
  async call(feature: string, fields: Message = {}): Promise<Message> {
    const [response, bytes] = await this.time(feature, async () => {
      const response = await this.request(feature, fields);
      return [response, await buffer(response)] as const;
    });
    if ((response.statusCode ?? 0) >= 400 !== Boolean(fields.refused)) {
      throw new Error(`${feature}: ${response.statusCode} ${bytes}`);
    }
    const isJson = response.headers["content-type"] === "application/json";
    const body = isJson ? JSON.parse(String(bytes)) : {};
    const cookie = response.headers["set-cookie"]?.[0]?.split(";")[0];
    if (cookie) [this.cookie, this.account] = [cookie, body.account ?? this.account];
    return body;
  }

  /** Opens a stream and waits for `count` lines, blank ones included. Gives what closes it. */
  stream(feature: string, count: number, fields: Message = {}): Promise<() => void> {
    return this.time(feature, async () => {
      const input = await this.request(feature, fields);
      if (input.statusCode !== 200) throw new Error(`${feature}: ${await buffer(input)}`);
      let left = count;
      await new Promise<void>((done) =>
        createInterface({ input })
          .on("error", () => {})
          .on("line", () => --left === 0 && done()),
      );
      return () => input.destroy();
    });
  }

  async connect(): Promise<void> {
    this.socket?.terminate();
    await this.time("GET /api/v1/socket", () => {
      this.socket = new WebSocket(`${this.url}/api/v1/socket`, {
        headers: { cookie: this.cookie },
      });
      return once(this.socket, "message");
    });
    this.socket?.on("message", (data: Buffer) => {
      const type = /^{"type":"(ack|error|seek\.ended)"/.exec(data.toString("utf8", 0, 24))?.[1];
      const message = type && JSON.parse(String(data));
      if (message) this.waiting.get(message.id ?? type)?.(message);
    });
  }

  async send(feature: string, fields: Message = {}): Promise<Message> {
    const id = `${this.sent++}`;
    const answer = await this.time(feature, () => {
      this.socket?.send(JSON.stringify({ type: feature.split(" ")[0], id, ...fields }));
      return this.hear(id);
    });
    if (answer.type === "error") throw new Error(`${feature}: ${answer.message}`);
    return answer;
  }

  /** The answer with this id, or the next `seek.ended`. */
  hear(id: string): Promise<Message> {
    return new Promise((heard) => this.waiting.set(id, heard));
  }

  private async request(feature: string, fields: Message): Promise<IncomingMessage> {
    const [method, route = ""] = feature.split(" ");
    const path = route.replaceAll(/{(\w+)}/g, (_, name) => fields[name]);
    const sent = request(this.url + path, { method, agent, headers: { cookie: this.cookie } });
    sent.end(typeof fields.body === "string" ? fields.body : JSON.stringify(fields.body));
    return (await once(sent, "response"))[0];
  }

  private time<T>(feature: string, work: () => Promise<T>): Promise<T> {
    return this.stopwatch?.time(feature, work) ?? work();
  }
}
