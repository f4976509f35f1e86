import { Server } from "../server/support/server.ts";
import { Nginx } from "./nginx.ts";

/** A server whose addresses are those of an Nginx in front of it, which stays up when it stops. */
export class ProxiedServer extends Server {
  private readonly direct = { url: this.url, tlsUrl: this.tlsUrl };
  private readonly nginx = new Nginx([this.direct]);

  constructor(args: string[]) {
    super([...args, "--behind-proxy"]);
  }

  override async start(args?: string[]): Promise<this> {
    Object.assign(this, this.direct);
    await super.start(args);
    Object.assign(this.direct, { url: this.url, tlsUrl: this.tlsUrl });
    if (!this.nginx.url) await this.nginx.start();
    return Object.assign(this, { url: this.nginx.url, tlsUrl: this.nginx.url });
  }

  override async remove(): Promise<void> {
    await this.nginx.remove();
    await super.remove();
  }

  override get certificate(): string {
    return this.nginx.certificate;
  }
}
