import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import { createServer as createTlsServer, type ServerOptions } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { eventually } from "../support/server.ts";

export interface Asked {
  /** Such as "GET /api/account". */
  line: string;
  /** The form and the query together. */
  fields: Record<string, string>;
  headers: Record<string, unknown>;
  time: number;
  response: ServerResponse;
}

type Handler = (response: ServerResponse, asked: Asked) => void;

export function json(value: unknown, status = 200): Handler {
  return (response) => response.writeHead(status).end(JSON.stringify(value));
}

export const hangUp: Handler = (response) => response.destroy();
export const silence: Handler = () => {};

/** A web site on loopback that answers as it is told to, and notes what it is asked. */
export class MockSite {
  url = "";
  readonly asked: Asked[] = [];
  private readonly routes = new Map<string, Handler[]>();

  constructor(private readonly otherwise: Handler = json({ message: "Not found" }, 404)) {}

  async start(tls?: ServerOptions): Promise<this> {
    const listener: RequestListener = async (request, response) => {
      const url = new URL(request.url ?? "", this.url);
      const form = new URLSearchParams(await text(request).catch(() => ""));
      const fields = Object.fromEntries([...url.searchParams, ...form]);
      const line = `${request.method} ${url.pathname}`;
      const asked = { line, fields, headers: request.headers, time: performance.now(), response };
      this.asked.push(asked);
      const handlers = this.routes.get(line) ?? [];
      const handler = handlers.length > 1 ? handlers.shift() : handlers[0];
      (handler ?? this.otherwise)(response, asked);
    };
    const server = tls ? createTlsServer(tls, listener) : createServer(listener);
    await once(server.listen(0, "127.0.0.1"), "listening");
    this.url = `http${tls ? "s" : ""}://127.0.0.1:${(server.address() as AddressInfo).port}`;
    onTestFinished(() => server.close().closeAllConnections());
    return this;
  }

  /** Each handler answers once, and the last one from then on. */
  on(line: string, ...handlers: Handler[]): this {
    this.routes.set(line, handlers);
    return this;
  }

  all(start: string): Asked[] {
    return this.asked.filter(({ line }) => line.startsWith(start));
  }

  /** Waits for the request of this number among those that start so. */
  async nth(start: string, number = 1): Promise<Asked> {
    await eventually(() => this.all(start).length).toBeGreaterThanOrEqual(number);
    return this.all(start)[number - 1] as Asked;
  }
}
