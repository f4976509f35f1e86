import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ChatFeed } from "../../web/src/chat/chat_feed.ts";
import { loadEngine } from "../../web/src/engine/engine.ts";
import { ApiFailure } from "../../web/src/net/api.ts";
import {
  Connection,
  FIRST_RETRY_MS,
  HEARTBEAT_MS,
  LAST_RETRY_MS,
  SILENCE_LIMIT_MS,
  UNAVAILABLE_RETRY_MS,
} from "../../web/src/net/connection.ts";
import { KEPT_EVENTS } from "../../web/src/net/network_log.ts";
import { networkReport } from "../../web/src/net/network_report.ts";
import type { ClientMessage, ErrorCode, ServerMessage } from "../../web/src/net/protocol.gen.ts";
import { SESSION_ENDED, type Socket, type SocketEvents } from "../../web/src/net/transport.ts";
import { startSeek } from "../../web/src/screens/pair/seek.ts";
import { TableFeed } from "../../web/src/table/table_feed.ts";
import { ADA, opening, stepped, TABLE, update } from "./events.ts";

const engine = await loadEngine();

const RESIGN = { type: "table.resign", table: TABLE } as const;

class FakeSocket implements Socket {
  readonly events: SocketEvents;
  readonly #sent: ClientMessage[] = [];
  closed = false;

  constructor(events: SocketEvents) {
    this.events = events;
  }
  send(text: string) {
    this.#sent.push(JSON.parse(text));
  }
  close() {
    this.closed = true;
  }
  sent(type: ClientMessage["type"]) {
    return this.#sent.filter((message) => message.type === type);
  }
  tell(message: ServerMessage) {
    this.events.message(JSON.stringify(message));
  }
  /** Acknowledges the latest command of a type, or refuses it with `code`. */
  answer(type: ClientMessage["type"], code?: ErrorCode) {
    const id = this.sent(type).at(-1)?.id ?? "";
    this.tell(code ? { type: "error", id, code, message: "refused" } : { type: "ack", id });
  }
}

class FakeServer {
  reachable = true;
  refusal: ApiFailure | undefined;
  readonly dialledAt: number[] = [];
  readonly sockets: FakeSocket[] = [];
  readonly connection = new Connection(async (events) => {
    this.dialledAt.push(Date.now());
    if (!this.reachable) throw new Error("unreachable");
    if (this.refusal) throw this.refusal;
    const socket = new FakeSocket(events);
    this.sockets.push(socket);
    return socket;
  });

  /** Greets the socket that the client opens within `ms`. */
  async accept(ms = FIRST_RETRY_MS, account = ADA): Promise<FakeSocket> {
    await vi.advanceTimersByTimeAsync(ms);
    const socket = this.sockets.shift();
    if (!socket) throw new Error("the client did not dial");
    socket.tell({ type: "hello", protocol: 1, account, rules: [], engines: [] });
    return socket;
  }
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a command made before the server's greeting is sent after it", async () => {
  const server = new FakeServer();
  const answer = server.connection.request(RESIGN);
  expect(server.connection.state.value).toBe("connecting");
  (await server.accept()).answer("table.resign");
  expect((await answer).type).toBe("ack");
  expect(server.connection.state.value).toBe("online");
});

test("a server that turns us away is quoted, and left alone for as long as it asks", async () => {
  const server = new FakeServer();
  (await server.accept()).events.closed();
  server.refusal = new ApiFailure({ code: "rate-limited", message: "too many guests" }, 30_000);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(server.dialledAt).toHaveLength(2);
  expect(server.connection.refusal.value).toBe("too many guests");

  server.refusal = undefined;
  await server.accept(LAST_RETRY_MS);
  expect(server.connection.refusal.value).toBeUndefined();
});

test("an unanswered command is resent with its id, and an answered one is not", async () => {
  const server = new FakeServer();
  const first = await server.accept();
  void server.connection.request({ type: "table.sit", table: TABLE });
  void server.connection.request(RESIGN);
  first.answer("table.sit");
  first.events.closed();
  expect(server.connection.state.value).toBe("reconnecting");

  const second = await server.accept();
  expect(second.sent("table.resign")).toHaveLength(1);
  expect(second.sent("table.resign")).toEqual(first.sent("table.resign"));
  expect(second.sent("table.sit")).toEqual([]);
});

test("the cause is shown while a command is put off again and again", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  void server.connection.request(RESIGN);
  socket.answer("table.resign", "unavailable");
  expect(server.connection.holdUp.value).toBeUndefined();
  await vi.advanceTimersByTimeAsync(UNAVAILABLE_RETRY_MS);
  socket.answer("table.resign", "unavailable");
  expect(server.connection.holdUp.value).toBe("refused");
  await vi.advanceTimersByTimeAsync(3 * UNAVAILABLE_RETRY_MS);
  expect(server.connection.holdUp.value).toBeUndefined();
});

test("`unavailable` is retried with the same id, and any other refusal is final", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  const answer = server.connection.request(RESIGN);
  socket.answer("table.resign", "unavailable");
  await vi.advanceTimersByTimeAsync(UNAVAILABLE_RETRY_MS);
  const [original, retry] = socket.sent("table.resign");
  expect(retry).toEqual(original);

  socket.answer("table.resign", "game-over");
  expect(await answer).toMatchObject({ type: "error", code: "game-over" });
});

test("redialling slows down to a ceiling, and is quick again after a success", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  server.reachable = false;
  socket.events.closed();
  await vi.advanceTimersByTimeAsync(10 * LAST_RETRY_MS);
  const gaps = server.dialledAt
    .slice(2)
    .map((at, index) => at - (server.dialledAt[index + 1] ?? 0));
  expect(gaps[0]).toBeLessThanOrEqual(2 * FIRST_RETRY_MS);
  expect(gaps.at(-1)).toBeGreaterThanOrEqual(LAST_RETRY_MS / 2);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(LAST_RETRY_MS);

  server.reachable = true;
  (await server.accept(LAST_RETRY_MS)).events.closed();
  await server.accept(FIRST_RETRY_MS);
  expect(server.connection.state.value).toBe("online");
});

test("a socket whose heartbeat stops is replaced, and then ignored", async () => {
  const server = new FakeServer();
  const silent = await server.accept();
  await vi.advanceTimersByTimeAsync(HEARTBEAT_MS);
  silent.tell({ type: "heartbeat", round_trip_ms: 1 });
  await vi.advanceTimersByTimeAsync(HEARTBEAT_MS + SILENCE_LIMIT_MS - 1);
  expect([silent.closed, silent.sent("ping")]).toEqual([false, []]);
  await vi.advanceTimersByTimeAsync(1);
  expect(silent.closed).toBe(true);

  await server.accept();
  silent.events.closed();
  expect(server.connection.state.value).toBe("online");
});

test("a socket that never greets is given up", async () => {
  const server = new FakeServer();
  await vi.advanceTimersByTimeAsync(SILENCE_LIMIT_MS + FIRST_RETRY_MS);
  expect(server.sockets.map(({ closed }) => closed)).toEqual([true, false]);
});

test("a table is watched again from its last event, until the feed is ended", async () => {
  const server = new FakeServer();
  const feed = new TableFeed(server.connection, engine, TABLE);
  const first = await server.accept();
  first.tell(update(opening()));
  first.events.closed();

  const second = await server.accept();
  expect(second.sent("table.watch")).toMatchObject([{ table: TABLE, after: 4 }]);
  feed.dispose();
  expect(second.sent("table.unwatch")).toHaveLength(1);
  second.events.closed();
  expect((await server.accept()).sent("table.watch")).toEqual([]);
});

test("a gap in a table's events is asked for, and other tables' events are left alone", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  const feed = new TableFeed(server.connection, engine, TABLE);
  socket.tell(update(opening()));
  socket.tell(update([stepped(5, 1, "d2d4")], { table: "someoneelses" }));
  socket.tell(update([stepped(6, 2, "e7e5")]));
  expect(socket.sent("table.watch")).toMatchObject([{ after: 0 }, { after: 4 }]);
  expect(feed.table.value?.value.steps).toEqual([]);
});

test("a table whose steps the rules refuse is not shown, and the next table is", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  const damaged = new TableFeed(server.connection, engine, TABLE);
  socket.tell(update([...opening(), stepped(5, 1, "e2e5")]));
  expect(damaged.refusal.value?.message).toContain("reload");
  expect(damaged.table.value).toBeUndefined();
  damaged.dispose();

  const sound = new TableFeed(server.connection, engine, TABLE);
  socket.tell(update([...opening(), stepped(5, 1, "e2e4")]));
  expect(sound.table.value?.value.steps).toHaveLength(1);
});

test("an ended session is no outage, and its commands are not sent for another account", async () => {
  const server = new FakeServer();
  const first = await server.accept();
  const answer = server.connection.request(RESIGN);
  first.events.closed(SESSION_ENDED);
  expect(server.connection.state.value).toBe("connecting");
  const second = await server.accept(FIRST_RETRY_MS, { ...ADA, id: "bob" });
  expect(second.sent("table.resign")).toEqual([]);
  expect((await answer).type).toBe("error");
});

test("no socket opens while a login is under way, even one that fails", async () => {
  const server = new FakeServer();
  const login = Promise.withResolvers();
  const socket = await server.accept();
  server.connection.holdUntil(login.promise);
  socket.events.closed(SESSION_ENDED);
  await vi.advanceTimersByTimeAsync(LAST_RETRY_MS);
  expect(server.sockets).toEqual([]);
  login.reject(new Error("refused"));
  await server.accept();
  expect(server.connection.state.value).toBe("online");
});

test("a rate-limited watch is tried again, unless it has been ended", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  const feed = new TableFeed(server.connection, engine, TABLE);
  socket.answer("table.watch", "rate-limited");
  await vi.advanceTimersByTimeAsync(UNAVAILABLE_RETRY_MS);
  socket.answer("table.watch", "rate-limited");
  feed.dispose();
  await vi.advanceTimersByTimeAsync(UNAVAILABLE_RETRY_MS);
  expect(socket.sent("table.watch")).toHaveLength(2);
  expect(feed.refusal.value).toBeUndefined();
});

test("an outage lasts until the server says that it is over", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  socket.tell({ type: "status", available: false });
  expect(server.connection.outageSince.value).toBe(performance.now());
  socket.tell({ type: "status", available: true });
  expect(server.connection.outageSince.value).toBeUndefined();
});

test("a seek is sent again on a new socket, with what is left of its wait", async () => {
  const server = new FakeServer();
  const ended = vi.fn();
  const first = await server.accept();
  startSeek(server.connection, { rules: "chess", fill_after_s: 15 }, ended);
  first.events.closed();
  const second = await server.accept(4000);
  expect(second.sent("seek.start")).toMatchObject([{ rules: "chess", fill_after_s: 11 }]);
  second.tell({ type: "seek.ended", table: TABLE });
  expect(ended.mock.calls).toEqual([[{ table: TABLE }]]);
});

test("a chat shows each line once, and a history replaces them all", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  const feed = new ChatFeed(server.connection, `table:${TABLE}`);
  const hear = (history: boolean, ...ids: number[]) => {
    const lines = ids.map((id) => ({ id, author: ADA, text: "hi", at: 0 }));
    socket.tell({ type: "chat", chat: feed.id, room: "players", history, lines });
    return feed.chat.value?.lines.map(({ id }) => id);
  };
  expect(hear(true, 1, 2)).toEqual([1, 2]);
  expect(hear(false, 2, 3)).toEqual([1, 2, 3]);
  expect(hear(true, 1, 3)).toEqual([1, 3]);
});

test("the network report tells of latency, refusals and drops, but of nobody and no table", async () => {
  const server = new FakeServer();
  const socket = await server.accept();
  void server.connection.request({ type: "chat.say", chat: `table:${TABLE}`, text: "my secret" });
  const id = socket.sent("chat.say")[0]?.id ?? "";
  socket.tell({
    type: "error",
    id,
    code: "not-allowed",
    message: `${ADA.name} is not at ${TABLE}`,
  });
  void server.connection.request(RESIGN);
  socket.tell({ type: "heartbeat", round_trip_ms: 42 });
  server.reachable = false;
  socket.events.closed(1012);
  await vi.advanceTimersByTimeAsync(10 * LAST_RETRY_MS);

  const report = networkReport(server.connection, "/t/*");
  expect(report).toContain("median 42");
  expect(report).toContain("1 unanswered");
  expect(report).toContain("Drops: 1");
  expect(report).toMatch(
    /chat.say refused: not-allowed\n.* code 1012\n.* reach the server \(\d+ times\)$/,
  );
  for (const secret of [TABLE, ADA.name, ADA.id, "my secret", id])
    expect(report).not.toContain(secret);
});

test("the network log forgets its oldest events", () => {
  const { log } = new FakeServer().connection;
  for (let code = 0; code <= KEPT_EVENTS; code++) log.record({ kind: "closed", code });
  expect(log.events).toHaveLength(KEPT_EVENTS);
  expect(log.events[0]?.event).toEqual({ kind: "closed", code: 1 });
});
