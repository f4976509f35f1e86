import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { root, temporaryFolder } from "../server/support/server.ts";
import { edited, findTool, freePort, terminate } from "./tools.ts";

/**
 * Real Nginx with the site of deploy/nginx, in front of running servers, which need
 * `--behind-proxy`. Only names, ports and paths are changed. This process trusts its certificate.
 */
export class Nginx {
  /** The HTTPS address. */
  url = "";
  /** The HTTP address, which only redirects. */
  plainUrl = "";
  /** Nginx's error log. */
  log = "";
  readonly folder = temporaryFolder();
  private process: ChildProcess | undefined;

  constructor(private readonly nodes: { url: string }[]) {}

  async start(): Promise<this> {
    const program = findTool("nginx");
    this.makeCertificate();
    for (let attempt = 0; attempt < 5; ++attempt) {
      this.url = `https://127.0.0.1:${await freePort()}`;
      this.plainUrl = `http://127.0.0.1:${await freePort()}`;
      this.configure();
      if (await this.launch(program)) return this;
      if (!this.log.includes("Address already in use")) break;
    }
    throw new Error(`Nginx did not start:\n${this.log}`);
  }

  async remove(): Promise<void> {
    await terminate(this.process);
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** With `url` and `certificate`, this lets it stand where a client expects a server. */
  get tlsUrl(): string {
    return this.url;
  }

  get certificate(): string {
    return readFileSync(join(this.folder, "fullchain.pem"), "utf8");
  }

  private makeCertificate(): void {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2
      -subj /CN=${this.folder.slice(-6)} -addext subjectAltName=IP:127.0.0.1
      -keyout privkey.pem -out fullchain.pem`;
    execFileSync("openssl", request.split(/\s+/), { cwd: this.folder, stdio: "pipe" });
    setDefaultCACertificates([...getCACertificates(), this.certificate]);
  }

  private configure(): void {
    const servers = this.nodes.map(({ url }) => `server ${new URL(url).host} $1;`);
    const site = edited(readFileSync(join(root, "deploy/nginx/sixfold.conf"), "utf8"), [
      [/server 127\.0\.0\.1:8080 (.*);/g, servers.join("\n")],
      [/listen \[::\].*/g, ""],
      ["listen 80;", `listen ${new URL(this.plainUrl).host};`],
      ["listen 443 ", `listen ${new URL(this.url).host} `],
      ["/etc/letsencrypt/live/sixfold.example.org", this.folder],
      ["/var/lib/nginx", this.folder],
      ["/var/www/html", join(this.folder, "html")],
    ]);
    writeFileSync(join(this.folder, "sixfold.conf"), site);
    mkdirSync(join(this.folder, "html"), { recursive: true });
    const buffers = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"];
    writeFileSync(
      join(this.folder, "nginx.conf"),
      `${process.getuid?.() === 0 ? "user root;" : ""}
      daemon off;
      pid nginx.pid;
      error_log stderr notice;
      events { worker_connections 4096; }
      http {
        access_log off;
        ${buffers.map((kind) => `${kind}_temp_path ${kind};`).join("\n")}
        include sixfold.conf;
      }`,
    );
  }

  /** Whether it came to listen. */
  private launch(program: string): Promise<boolean> {
    const files = ["-p", this.folder, "-c", join(this.folder, "nginx.conf"), "-e", "stderr"];
    const child = spawn(program, files, { stdio: ["ignore", "ignore", "pipe"] });
    this.process = child;
    this.log = "";
    return new Promise((settled, failed) => {
      child.stderr.on("data", (chunk) => {
        this.log += chunk;
        if (this.log.includes("start worker process")) settled(true);
      });
      child.on("close", () => settled(false)).on("error", failed);
    });
  }
}
