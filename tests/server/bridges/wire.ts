import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { eventually } from "../support/server.ts";

/** Writes a byte at a time, so that lines arrive in pieces. */
export async function dribble(target: { write(bytes: Buffer): unknown }, text: string) {
  for (const byte of Buffer.from(text)) {
    target.write(Buffer.of(byte));
    await setImmediate();
  }
}

/** The test's end of a TCP connection that carries lines. */
export class Wire {
  readonly closed: Promise<unknown>;
  private received = "";

  constructor(readonly socket: Socket) {
    socket.setNoDelay().setEncoding("utf8");
    socket.on("data", (chunk) => {
      this.received += chunk;
    });
    socket.on("error", () => {});
    this.closed = new Promise((closed) => socket.on("close", closed));
    onTestFinished(() => void socket.destroy());
  }

  static to(port: number): Wire {
    return new Wire(connect(port, "127.0.0.1"));
  }

  write(bytes: string | Buffer): void {
    this.socket.write(bytes);
  }

  async line(): Promise<string> {
    await eventually(() => this.received).toContain("\n");
    const line = this.received.slice(0, this.received.indexOf("\n"));
    this.received = this.received.slice(line.length + 1);
    return line;
  }
}

/** Listens on loopback. `next` waits for the next connection. */
export async function listen(): Promise<{ address: string; next(): Promise<Wire>; close(): void }> {
  const sockets: Socket[] = [];
  const server = createServer((socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close();
  onTestFinished(close);
  const next = async () => {
    await eventually(() => sockets.length).toBeGreaterThan(0);
    return new Wire(sockets.shift() as Socket);
  };
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, next, close };
}
