import { spawnSync } from "node:child_process";
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { createServer, type Server } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect } from "vitest";
import type { Message } from "../support/player.ts";

interface Delivery {
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** A push service on loopback, with a certificate of its own. */
export class PushService {
  host = "";
  readonly deliveries: Delivery[] = [];
  /** By path. Any other gets 201, and a redirect leads to /elsewhere. */
  readonly statuses = new Map<string, number>();
  private server: Server | undefined;

  /** Gives the path of its certificate, which it writes into the folder. */
  async start(folder: string): Promise<string> {
    const [key, cert] = [join(folder, "push-key.pem"), join(folder, "push.pem")];
    const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2
      -subj /CN=localhost -addext subjectAltName=DNS:localhost`.split(/\s+/);
    expect(spawnSync("openssl", [...request, "-keyout", key, "-out", cert]).status).toBe(0);
    const identity = { key: readFileSync(key), cert: readFileSync(cert) };
    this.server = createServer(identity, async (incoming, response) => {
      const { url: path = "", headers } = incoming;
      this.deliveries.push({ path, headers, body: await buffer(incoming) });
      response.writeHead(this.statuses.get(path) ?? 201, { location: "/elsewhere" }).end();
    });
    await once(this.server.listen(0, "localhost"), "listening");
    this.host = `localhost:${(this.server.address() as AddressInfo).port}`;
    return cert;
  }

  stop(): void {
    this.server?.close().closeAllConnections();
  }
}

/** The claims of an Authorization header that the holder of this key has signed (RFC 8292). */
export function vapidClaims(authorization: string | undefined, siteKey: string): Message {
  const [, head = "", claims = "", signature = "", named] =
    /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), k=([\w-]+)$/.exec(authorization ?? "") ?? [];
  const bytes = (text: string) => Buffer.from(text, "base64url");
  const [x, y] = [1, 33].map((at) => bytes(siteKey).toString("base64url", at, at + 32));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signed = Buffer.from(`${head}.${claims}`);
  expect(named).toBe(siteKey);
  expect(JSON.parse(String(bytes(head)))).toEqual({ typ: "JWT", alg: "ES256" });
  expect(verify("sha256", signed, { key, dsaEncoding: "ieee-p1363" }, bytes(signature))).toBe(true);
  return JSON.parse(String(bytes(claims)));
}

/** A browser's subscription, and its reading of what is delivered (RFC 8291). */
export class Browser {
  readonly path = `/send/${randomBytes(8).toString("hex")}`;
  private readonly keys = createECDH("prime256v1");
  private readonly point = this.keys.generateKeys();
  private readonly auth = randomBytes(16);

  constructor(private readonly service: PushService) {}

  get subscription() {
    return {
      endpoint: `https://${this.service.host}${this.path}`,
      keys: { p256dh: this.point.toString("base64url"), auth: this.auth.toString("base64url") },
    };
  }

  get deliveries(): Delivery[] {
    return this.service.deliveries.filter(({ path }) => path === this.path);
  }

  get shown(): Message[] {
    return this.deliveries.map(({ body }) => this.decrypt(body));
  }

  private decrypt(body: Buffer): Message {
    const hkdf = (input: Buffer, salt: Buffer, info: string | Buffer, size: number) =>
      Buffer.from(hkdfSync("sha256", input, salt, info, size));
    const start = 21 + body.readUInt8(20);
    const [salt, sender] = [body.subarray(0, 16), body.subarray(21, start)];
    expect(body.length - start).toBeLessThanOrEqual(body.readUInt32BE(16));
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), this.point, sender]);
    const input = hkdf(this.keys.computeSecret(sender), this.auth, info, 32);
    const cipher = createDecipheriv(
      "aes-128-gcm",
      hkdf(input, salt, "Content-Encoding: aes128gcm\0", 16),
      hkdf(input, salt, "Content-Encoding: nonce\0", 12),
    ).setAuthTag(body.subarray(-16));
    const text = Buffer.concat([cipher.update(body.subarray(start, -16)), cipher.final()]);
    expect(text.at(-1)).toBe(2);
    return JSON.parse(String(text.subarray(0, -1)));
  }
}
