import { expect, vi } from "vitest";
import { Player } from "./player.ts";
import { Server } from "./server.ts";

/** A server on a database that it shares. PostgreSQL knows its connections by its name. */
export class Node extends Server {
  constructor(
    readonly name: string,
    private readonly shared: string,
    args: string[],
  ) {
    super(["--node-name", name, ...args]);
    this.reachDatabaseAt(shared);
  }

  /** From its next start. */
  reachDatabaseAt(url: string): void {
    this.environment.SIXFOLD_DATABASE = `${url}&application_name=${this.name}`;
  }

  override get databaseUrl(): string {
    return this.shared;
  }

  guest(): Promise<Player> {
    return new Player(this).connect();
  }

  /** Another socket of the player's login. */
  tabOf(player: Player): Promise<Player> {
    const tab = new Player(this);
    tab.cookie = player.cookie;
    return tab.connect();
  }

  /** Stops the process for as long as `body` takes. */
  async frozen(body: () => Promise<void>): Promise<void> {
    process.kill(this.pid, "SIGSTOP");
    await body().finally(() => process.kill(this.pid, "SIGCONT"));
  }
}

/** Three nodes. A fourth server only lends them its PostgreSQL, and stays out of their database. */
export class Cluster {
  readonly host = new Server();
  readonly nodes: [Node, Node, Node];

  constructor(args: string[] = []) {
    const url = this.host.databaseUrl.replace("/postgres?", "/site?");
    const node = (name: string) => new Node(name, url, args);
    this.nodes = [node("a"), node("b"), node("c")];
  }

  async start(): Promise<this> {
    await this.host.start();
    this.host.sql("create database site");
    for (const node of this.nodes) await node.start();
    await this.whole();
    return this;
  }

  /** Waits until each node knows the other two, and no more. */
  async whole(): Promise<void> {
    const known = () => Promise.all(this.nodes.map((node) => node.metric("nodes")));
    await vi.waitFor(async () => expect(await known()).toEqual([3, 3, 3]), { timeout: 30_000 });
  }

  async remove(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.remove()));
    await this.host.remove();
  }

  sql(query: string): string {
    return this.nodes[0].sql(query);
  }

  /** The live tables under the node's standing lease. */
  tablesOf(node: Node): string[] {
    const rows = this.sql(`select t.id from live_tables t join nodes n on n.id::text = t.owner
      where n.name = '${node.name}' and not n.ended and tail is not null`);
    return rows.split("\n").filter(Boolean);
  }
}
