import { batch, signal } from "@preact/signals";
import { randomId } from "../random_id.ts";
import { ApiFailure } from "./api.ts";
import { dismissal } from "./dismissal.ts";
import { type NetworkEvent, NetworkLog } from "./network_log.ts";
import type { Ack, ClientMessage, Hello, Refusal, ServerMessage } from "./protocol.gen.ts";
import { type Dial, SESSION_ENDED, type Socket } from "./transport.ts";

type WithoutId<Message> = Message extends unknown ? Omit<Message, "id"> : never;
export type Command = WithoutId<ClientMessage>;
export type Answer = Ack | Refusal;

/** A standing interest in the lobby, a table, a chat or a seek, renewed on every socket. */
export interface Subscription {
  watch(): Command;
  unwatch: Command;
  receive(message: ServerMessage): void;
  refused?(refusal: Refusal): void;
}

interface Request {
  type: Command["type"];
  text: string;
  settle(answer: Answer): void;
  /** Whether it is sent again on the next socket. Subscriptions die with theirs. */
  durable: boolean;
  tries: number;
}

export const FIRST_RETRY_MS = 250;
/** Well within the five seconds for which clocks stand still after an outage. */
export const LAST_RETRY_MS = 2000;
/** The server's interval. */
export const HEARTBEAT_MS = 10_000;
export const SILENCE_LIMIT_MS = 10_000;
export const UNAVAILABLE_RETRY_MS = 1000;

/**
 * One conversation with the server, over as many sockets as it takes. A command keeps its id
 * until it is answered, so the server carries it out once however often it is sent.
 */
export class Connection {
  readonly state = signal<"connecting" | "online" | "reconnecting">("connecting");
  readonly hello = signal<Hello>();
  readonly latencyMs = signal<number>();
  /** Since when, by `performance.now()`, the server has been without its database. */
  readonly outageSince = signal<number>();
  /** Why the server turned our last attempt to connect away, if it answered and did. */
  readonly refusal = signal<string>();
  /** Whether the site is closed to us. Nothing is then tried until a `knock`. */
  readonly shutOut = signal(false);
  /** Why the server keeps putting something off, such as a table that has stopped. */
  readonly holdUp = signal<string>();
  /** What the operator is telling everyone. */
  readonly announcement = signal<string>();
  /** The announcement that was closed. It outlasts a reload, but not its own end. */
  readonly dismissed = dismissal();
  readonly log = new NetworkLog();

  readonly #dial: Dial;
  readonly #requests = new Map<string, Request>();
  readonly #subscriptions = new Set<Subscription>();
  /** Ids share a start and then count, so that a stored game spends almost nothing on them. */
  readonly #idStart = randomId(10);
  #commands = 0;
  #socket: Socket | undefined;
  /** Rises with each socket, so that whatever an abandoned one still does is ignored. */
  #generation = 0;
  #failures = 0;
  #hold: Promise<unknown> | undefined;
  /** Each waits for the one before it, so that two never open two sockets. */
  #knocks = Promise.resolve();
  /** The next thing to do unprompted: redial, or give up on a silent socket. */
  #timer: ReturnType<typeof setTimeout> | undefined;
  #holdUpEnd: ReturnType<typeof setTimeout> | undefined;

  constructor(dial: Dial) {
    this.#dial = dial;
    void this.#connect();
  }

  get unanswered(): number {
    return this.#requests.size;
  }

  /** Resolves with the server's answer, however many reconnections that takes. */
  request(command: Command): Promise<Answer> {
    return new Promise((settle) => this.#submit(command, true, settle));
  }

  /** Returns the function that ends the subscription. */
  subscribe(subscription: Subscription): () => void {
    this.#subscriptions.add(subscription);
    this.renew(subscription);
    return () => {
      this.#subscriptions.delete(subscription);
      this.#submit(subscription.unwatch, false, () => {});
    };
  }

  renew(subscription: Subscription, tries = 1): void {
    this.#submit(subscription.watch(), false, (answer) => {
      if (answer.type === "ack") return;
      if (answer.code !== "unavailable" && answer.code !== "rate-limited") {
        subscription.refused?.(answer);
        return;
      }
      this.#putOff(answer, tries);
      const retry = () =>
        this.#subscriptions.has(subscription) && this.renew(subscription, tries + 1);
      setTimeout(this.#onThisSocket(retry), UNAVAILABLE_RETRY_MS);
    });
  }

  /** Opens no socket before `change` has settled, so that the next one has the new cookie. */
  holdUntil(change: Promise<unknown>): void {
    this.#hold = change.catch(() => {});
  }

  /** Tries again after being shut out, since the cookie or the site may have changed. */
  knock(): void {
    this.#knocks = this.#knocks.then(async () => {
      if (this.shutOut.peek() && !this.#socket) await this.#connect();
    });
  }

  #submit(command: Command, durable: boolean, settle: Request["settle"]): void {
    const online = this.state.peek() === "online";
    if (!online && !durable) return;
    const id = `${this.#idStart}${++this.#commands}`;
    const text = JSON.stringify({ ...command, id });
    this.#requests.set(id, { type: command.type, text, settle, durable, tries: 1 });
    if (online) this.#send(text);
  }

  #send(text: string): void {
    this.log.sent++;
    this.#socket?.send(text);
  }

  #after(delayMs: number, task: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(task, delayMs);
  }

  /** Binds `task` to the present socket: once that is gone, it does nothing. */
  #onThisSocket<Args extends unknown[]>(task: (...args: Args) => void) {
    const generation = this.#generation;
    return (...args: Args) => {
      if (generation === this.#generation) task(...args);
    };
  }

  async #connect(): Promise<void> {
    const drop = this.#onThisSocket((cause: NetworkEvent) => this.#drop(cause));
    const closed = (code?: number) => drop({ kind: "closed", code });
    const message = this.#onThisSocket((text: string) => this.#receive(JSON.parse(text)));
    try {
      if (this.#hold) await this.#hold;
      this.#socket = await this.#dial({ message, closed });
      this.#after(SILENCE_LIMIT_MS, () => drop({ kind: "silent" }));
    } catch (error) {
      if (error instanceof ApiFailure && error.code === "members-only") return this.#stayOut();
      if (!(error instanceof ApiFailure && error.retryAfterMs))
        return drop({ kind: "unreachable" });
      this.#drop({ kind: "turned-away", code: error.code }, error);
    }
  }

  #stayOut(): void {
    this.#disownRequests();
    batch(() => {
      this.hello.value = undefined;
      this.state.value = "connecting";
      this.shutOut.value = true;
    });
  }

  #drop(cause: NetworkEvent, refusal?: ApiFailure): void {
    const sessionEnded = cause.kind === "closed" && cause.code === SESSION_ENDED;
    this.log.record(cause);
    if (this.state.peek() === "online" && !sessionEnded) this.log.drops.value++;
    this.#generation++;
    this.#socket?.close();
    this.#socket = undefined;
    for (const [id, request] of this.#requests) {
      if (!request.durable) this.#requests.delete(id);
    }
    this.latencyMs.value = undefined;
    this.refusal.value = refusal?.message;
    this.shutOut.value = false;
    this.state.value = sessionEnded ? "connecting" : "reconnecting";
    // The random half keeps a restarted server from meeting all of its clients at once.
    const ceiling = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    const pause = (refusal?.retryAfterMs ?? 0) + (ceiling * (1 + Math.random())) / 2;
    this.#after(pause, () => void this.#connect());
  }

  #receive(message: ServerMessage): void {
    this.log.received++;
    this.#after(HEARTBEAT_MS + SILENCE_LIMIT_MS, () => this.#drop({ kind: "silent" }));
    if (message.type === "hello") this.#greeted(message);
    else if (message.type === "heartbeat") this.#measured(message.round_trip_ms);
    else if (message.type === "status") this.#setAvailable(message.available);
    else if (message.type === "announcement") this.#announce(message.text ?? undefined);
    else if (message.type === "ack" || message.type === "error") this.#answered(message);
    else for (const subscription of this.#subscriptions) subscription.receive(message);
  }

  #announce(text: string | undefined): void {
    this.announcement.value = text;
    if (text !== this.dismissed.peek()) this.dismissed.value = undefined;
  }

  #setAvailable(available: boolean): void {
    if (available !== (this.outageSince.peek() === undefined)) {
      this.log.record({ kind: available ? "recovered" : "outage" });
    }
    this.outageSince.value = available ? undefined : (this.outageSince.peek() ?? performance.now());
  }

  /** What one account asked for must not be done in another's name. */
  #disownRequests(): void {
    const message = "you were logged out before this was done";
    for (const id of this.#requests.keys()) {
      this.#answered({ type: "error", id, code: "not-allowed", message });
    }
  }

  #greeted(hello: Hello): void {
    this.#failures = 0;
    this.log.record({ kind: "connected" });
    const before = this.hello.peek()?.account.id;
    if (before !== undefined && before !== hello.account.id) this.#disownRequests();
    const unanswered = [...this.#requests.values()];
    batch(() => {
      this.hello.value = hello;
      this.shutOut.value = false;
      this.refusal.value = undefined;
      this.state.value = "online";
      this.#setAvailable(true);
      this.announcement.value = undefined;
      for (const subscription of this.#subscriptions) this.renew(subscription);
      for (const request of unanswered) this.#send(request.text);
    });
  }

  #answered(answer: Answer): void {
    const request = answer.id === null ? undefined : this.#requests.get(answer.id);
    if (answer.id === null || !request) return;
    if (answer.type === "error") {
      this.log.record({ kind: "refused", command: request.type, code: answer.code });
    }
    if (answer.type === "error" && answer.code === "unavailable" && request.durable) {
      this.#putOff(answer, request.tries++);
      const resend = this.#onThisSocket(() => this.#send(request.text));
      setTimeout(resend, UNAVAILABLE_RETRY_MS);
      return;
    }
    this.#requests.delete(answer.id);
    request.settle(answer);
  }

  /** One refusal is routine, as when a table changes nodes. The cause of more is worth showing. */
  #putOff(refusal: Refusal, tries: number): void {
    if (tries === 1) return;
    this.holdUp.value = refusal.message;
    clearTimeout(this.#holdUpEnd);
    this.#holdUpEnd = setTimeout(() => {
      this.holdUp.value = undefined;
    }, 3 * UNAVAILABLE_RETRY_MS);
  }

  #measured(roundTripMs: number): void {
    this.latencyMs.value = roundTripMs;
    this.log.measured(roundTripMs);
  }
}
