import { setTimeout } from "node:timers/promises";
import { WebSocket } from "ws";
import type { Message } from "../server/support/player.ts";
import type { Witness } from "./checker.ts";
import { type Mover, randomChess, scripted } from "./movers.ts";

export type Random = (bound: number) => number;

/** The Lehmer generator: the same choices for the same seed. */
export function seeded(seed: number): Random {
  let state = seed;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}

export interface Habits {
  /** The longest wait before a move. */
  thinkMs: number;
  /** A socket that brings nothing for this long is given up for another. */
  patienceMs?: number;
}

/** Plays for one side, and recovers from outages as docs/programmers/protocol.md says. */
export class Bot {
  finished = false;
  acknowledged = 0;
  private readonly mover: Mover;
  private seq = 0;
  private moves = 0;
  private unanswered: Message | undefined;
  private socket: WebSocket | undefined;
  private stopped = false;

  constructor(
    private readonly url: string,
    private readonly cookie: string,
    private readonly side: number,
    private readonly witness: Witness,
    private readonly random: Random,
    private readonly habits: Habits,
  ) {
    this.mover = witness.script ? scripted(witness.script) : randomChess(random);
    this.connect();
  }

  stop(): void {
    this.stopped = true;
    this.socket?.terminate();
  }

  private connect(): void {
    if (this.stopped) return;
    const socket = new WebSocket(`${this.url}/api/v1/socket`, { headers: { cookie: this.cookie } });
    this.socket = socket;
    socket.on("error", () => {});
    const { patienceMs } = this.habits;
    const silence = patienceMs ? setInterval(() => socket.terminate(), patienceMs) : undefined;
    socket.on("close", () => {
      clearInterval(silence);
      setTimeout(50 + this.random(100)).then(() => this.connect());
    });
    socket.on("message", (data) => {
      silence?.refresh();
      this.take(JSON.parse(String(data)));
    });
  }

  private send(message: Message | undefined): void {
    if (!message || this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify({ table: this.witness.table, ...message }));
  }

  private take(message: Message): void {
    if (message.type === "hello") {
      this.send({ type: "table.watch", id: "watch", after: this.seq });
      this.send(this.unanswered);
    } else if (message.type === "table.update") {
      this.follow(message);
    } else if (message.code === "unavailable") {
      this.socket?.terminate();
    } else if (this.unanswered && message.id === this.unanswered.id) {
      const { action } = this.unanswered;
      if (message.type === "ack") {
        this.witness.acks.push({ seq: message.seq, action });
        this.acknowledged++;
      }
      this.unanswered = undefined;
      this.moveIfDue();
    }
  }

  private follow({ events, seq, status }: Message): void {
    this.witness.events.push(...events);
    if (events[0]?.seq === 1) this.mover.reset();
    try {
      for (const event of events) if (event.type === "stepped") this.mover.follow(event);
    } catch {
      // The server has changed its story. The checker will say how.
      this.stop();
    }
    this.seq = seq;
    this.finished = status === "finished";
    this.moveIfDue();
  }

  private moveIfDue(): void {
    if (this.stopped || this.finished || this.unanswered) return;
    const action = this.mover.choose(this.side);
    if (action === undefined) return;
    const move = {
      type: "table.act",
      id: `move-${++this.moves}`,
      seq: this.seq,
      action,
    };
    this.unanswered = move;
    setTimeout(this.random(this.habits.thinkMs)).then(() => this.send(move));
  }
}
