import { type Signal, signal } from "@preact/signals";
import type { Connection, Subscription } from "../net/connection.ts";
import type { Refusal } from "../net/protocol.gen.ts";
import { fold, type TableState, withAccount } from "./table_state.ts";

/** Keeps one table's state up to date, across reconnections. */
export class TableFeed {
  /** The table's own signal, from the first update on. */
  readonly table = signal<Signal<TableState>>();
  /** Why the table cannot be watched. */
  readonly refusal = signal<Refusal>();
  readonly dispose: () => void;

  constructor(connection: Connection, id: string) {
    let offerStands = false;
    const subscription: Subscription = {
      watch: () => ({ type: "table.watch", table: id, after: this.table.peek()?.peek().seq ?? 0 }),
      unwatch: { type: "table.unwatch", table: id },
      receive: (message) => {
        const known = this.table.peek();
        if (known && message.type === "lobby") {
          // A rematch that leaves our lobby was declined or withdrawn, and can be offered again.
          const stood = offerStands;
          offerStands = message.mine.some((table) => table.id === known.peek().rematch?.next);
          if (stood && !offerStands) known.value = { ...known.peek(), rematch: undefined };
        }
        if (!("table" in message) || message.table !== id) return;
        if (known && message.type === "table.watchers") {
          known.value = { ...known.peek(), watchers: message.count };
        }
        if (known && message.type === "table.rematch") {
          offerStands &&= known.peek().rematch?.next === message.next;
          known.value = { ...known.peek(), rematch: message };
        }
        if (known && message.type === "account.changed") {
          known.value = withAccount(known.peek(), message.was, message.account);
        }
        if (message.type !== "table.update") return;
        const table = fold(known?.peek(), message, performance.now());
        if (!table) connection.renew(subscription);
        else if (known) known.value = table;
        else this.table.value = signal(table);
      },
      refused: (refusal) => {
        this.refusal.value = refusal;
      },
    };
    this.dispose = connection.subscribe(subscription);
  }
}
