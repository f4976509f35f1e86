import { type Signal, signal } from "@preact/signals";
import type { Connection, Subscription } from "../net/connection.ts";
import type { Chat, ChatRemoved, Refusal } from "../net/protocol.gen.ts";

const KEPT_LINES = 200;

/** By chat. A draft outlasts its screen, which a tournament may take away in mid-sentence. */
const drafts = new Map<string, Signal<string>>();

/** Keeps one chat's lines up to date, across reconnections. */
export class ChatFeed {
  readonly id: string;
  /** Undefined until the history has come. */
  readonly chat = signal<Pick<Chat, "room" | "lines">>();
  readonly refusal = signal<Refusal>();
  /** What has been typed and not sent. */
  readonly draft: Signal<string>;
  /** Reads the history again, as after muting someone. */
  readonly refresh: () => void;
  readonly dispose: () => void;

  constructor(connection: Connection, id: string) {
    this.id = id;
    this.draft = drafts.get(id) ?? signal("");
    drafts.set(id, this.draft);
    const subscription: Subscription = {
      watch: () => ({ type: "chat.join", chat: id }),
      unwatch: { type: "chat.leave", chat: id },
      receive: (message) => {
        if (message.type === "account.changed" && message.chat === id) this.refresh();
        if (message.type === "chat.removed" && message.chat === id) this.#remove(message);
        if (message.type !== "chat" || message.chat !== id) return;
        const known = message.history ? [] : (this.chat.peek()?.lines ?? []);
        const news = message.lines.filter((line) => !known.some((old) => old.id === line.id));
        this.chat.value = { room: message.room, lines: [...known, ...news].slice(-KEPT_LINES) };
        this.refusal.value = undefined;
      },
      refused: (refusal) => {
        this.refusal.value = refusal;
      },
    };
    this.refresh = () => connection.renew(subscription);
    this.dispose = connection.subscribe(subscription);
  }

  #remove({ author, line }: ChatRemoved): void {
    const chat = this.chat.peek();
    if (!chat) return;
    const lines = chat.lines.filter((each) =>
      line === null ? each.author.id !== author : each.id !== line,
    );
    this.chat.value = { ...chat, lines };
  }
}
