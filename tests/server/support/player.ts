import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { WebSocket } from "ws";
import { eventually, root, type Server } from "./server.ts";

const schema = JSON.parse(readFileSync(join(root, "server/ws/protocol.schema.json"), "utf8"));
const ajv = new Ajv2020().addSchema(schema);

/** What keeps the value from being the schema's type of that name; "" if nothing. */
export function schemaFaults(name: string, value: unknown): string {
  return ajv.validate(`${schema.$id}#/$defs/${name}`, value) ? "" : ajv.errorsText();
}

// biome-ignore lint/suspicious/noExplicitAny: messages are checked against the schema instead.
export type Message = Record<string, any>;

/** A server, or a proxy in front of some. */
export type Site = Pick<Server, "url" | "tlsUrl" | "certificate">;

/** A client of the protocol. Everything that it receives must fit the schema. */
export class Player {
  readonly received: Message[] = [];
  closeCode: number | undefined;
  cookie = "";
  account: Message = {};
  socket!: WebSocket;
  onPing: (data: Buffer) => void = () => {};
  private readonly events = new Map<string, Message[]>();
  private readonly waiting = new Map<string | null, (answer: Message) => void>();

  constructor(private readonly server: Site) {}

  /** Connects, as the same guest if it has connected before. */
  async connect({ tls = false, autoPong = true } = {}): Promise<this> {
    const headers = { cookie: this.cookie };
    const response = await fetch(`${this.server.url}/api/v1/session`, { method: "POST", headers });
    const session = (await response.json()) as Message;
    this.account = session.account;
    this.cookie = response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
    return this.open({ cookie: this.cookie }, { tls, autoPong });
  }

  /** Connects with these credentials, such as an API token's. */
  async open(
    headers: Record<string, string>,
    { tls = false, autoPong = true } = {},
  ): Promise<this> {
    this.closeCode = undefined;
    const socket = new WebSocket(`${tls ? this.server.tlsUrl : this.server.url}/api/v1/socket`, {
      headers,
      autoPong,
      ca: this.server.certificate,
    });
    this.socket = socket;
    socket.on("ping", (data) => this.onPing(data));
    socket.on("message", (data) => this.take(JSON.parse(String(data))));
    socket.on("close", (code) => {
      if (socket === this.socket) this.closeCode = code;
    });
    await new Promise((greeted, failed) => socket.once("message", greeted).on("error", failed));
    return this;
  }

  /** Sends any text, and waits for the answer with this id. */
  sendText(text: string, id: string | null): Promise<Message> {
    this.socket.send(text);
    return new Promise((answered) => this.waiting.set(id, answered));
  }

  send(type: string, fields: Message = {}): Promise<Message> {
    const message = { type, id: randomUUID(), ...fields };
    expect(schemaFaults("ClientMessage", message)).toBe("");
    return this.sendText(JSON.stringify(message), message.id);
  }

  /** Sends a command that must be carried out. */
  async do(type: string, fields: Message = {}): Promise<Message> {
    const answer = await this.send(type, fields);
    expect(answer, answer.message).toMatchObject({ type: "ack" });
    return answer;
  }

  /** Creates a table, sits at side 1 unless `seats` says otherwise, and watches it. */
  async create(fields: Message): Promise<string> {
    const seats = [{ side: 1, occupant: "me" }];
    const { table } = await this.do("table.create", { seats, ...fields });
    await this.watch(table);
    return table;
  }

  async watch(table: string): Promise<void> {
    await this.do("table.watch", { table, after: this.log(table).length });
  }

  async join(table: string): Promise<void> {
    await this.watch(table);
    await this.do("table.sit", { table });
  }

  /** Waits until it is this side's turn, and then plays. */
  async play(table: string, side: number, action: string): Promise<Message> {
    await eventually(() => this.last("table.update")?.turn).toBe(side);
    return this.do("table.act", { table, seq: this.log(table).length, action });
  }

  log(table: string): Message[] {
    return this.events.get(table) ?? [];
  }

  notation(table: string): string[] {
    return this.log(table).flatMap((event) => (event.type === "stepped" ? [event.notation] : []));
  }

  last(type: string): Message | undefined {
    return this.received.findLast((message) => message.type === type);
  }

  private take(message: Message): void {
    expect(schemaFaults("ServerMessage", message), JSON.stringify(message)).toBe("");
    this.received.push(message);
    if (message.type === "table.update") {
      const before = message.events[0]?.seq === 1 ? [] : this.log(message.table);
      const log = [...before, ...message.events];
      expect(log.map((event) => event.seq)).toEqual(log.map((_, index) => index + 1));
      this.events.set(message.table, log);
    }
    if ("id" in message) this.waiting.get(message.id)?.(message);
  }
}

/** Two guests at a chess game that has just started. */
export async function chessGame(server: Site, fields: Message = {}) {
  const white = await new Player(server).connect();
  const black = await new Player(server).connect({ tls: true });
  const table = await white.create({ rules: "chess", ...fields });
  await black.join(table);
  await eventually(() => white.last("table.update")?.status).toBe("playing");
  return { white, black, table };
}

/** Waits until the player's seek has a table, and watches it. */
export async function matched(player: Player): Promise<string> {
  await eventually(() => player.last("seek.ended")?.table).toBeTruthy();
  const table = player.last("seek.ended")?.table;
  await player.watch(table);
  return table;
}

/** The text of every line of chat that has come. */
export function said(player: Player): string[] {
  return player.received.flatMap(
    (message) => message.lines?.map((line: Message) => line.text) ?? [],
  );
}

/** Plays what the hints suggest for these people, by side, and returns the game's outcome. */
export async function playToEnd(table: string, people: Record<number, Player>): Promise<Message> {
  const [reader] = Object.values(people) as [Player];
  const state = (): Message =>
    reader.received.findLast((each) => each.type === "table.update" && each.table === table) ?? {};
  for (let answered = 0; ; ) {
    await eventually(() => {
      const { seq, status, turn } = state();
      return status === "finished" || (seq >= answered && turn in people);
    }).toBe(true);
    const { seq, turn } = state();
    const mover = people[turn];
    if (!mover) return reader.log(table).at(-1)?.outcome;
    const { hint } = await mover.do("table.hint", { table, seq });
    const [action] = hint.analysis.lines[0].actions;
    answered = (await mover.do("table.act", { table, seq, action })).seq;
  }
}
