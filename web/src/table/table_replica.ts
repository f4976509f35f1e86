import type { Engine, Table } from "../engine/engine.ts";
import type { Account, TableEvent, TableUpdate } from "../net/protocol.gen.ts";
import { readUpdate, readView, type TableState } from "./table.ts";

/** The browser's copy of a server's table, which the rules module folds from the same events. */
export class TableReplica {
  readonly #engine: Engine;
  #table: Table | undefined;
  #view: ReturnType<typeof readView> | undefined;
  #update: ReturnType<typeof readUpdate> | undefined;
  /** The last event that has come, by the server's count. */
  seq = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** False, with no change, if events before the update's are missing. Throws on a damaged log. */
  update(update: TableUpdate, now: number): boolean {
    const restarts = update.events[0]?.type === "created";
    const known = restarts ? 0 : this.seq;
    if (update.seq < known) return true;
    const events = update.events.filter(({ seq }) => seq > known);
    if (known + events.length < update.seq) return false;
    if (restarts) {
      this.dispose();
      this.#table = new this.#engine.Table(update.table);
    }
    if (events.length > 0) this.#fold(events);
    this.seq = update.seq;
    this.#update = readUpdate(update, now);
    return true;
  }

  /** A table that is over has no event for this. */
  changeAccount(was: string, account: Account): void {
    this.#fold([{ type: "account-changed", seq: this.seq, at: 0, was, account }]);
  }

  /** Undefined until the first update. */
  get state(): TableState | undefined {
    const clocksAfter = (steps: number) => this.#table?.clocksAfter(steps) ?? [];
    return this.#view && this.#update && { ...this.#view, ...this.#update, clocksAfter };
  }

  /** Frees the engine's memory. */
  dispose(): void {
    this.#table?.delete();
    this.#table = undefined;
  }

  #fold(events: TableEvent[]): void {
    if (!this.#table) return;
    const shown = this.#table.seq();
    for (const event of events) this.#table.apply(JSON.stringify(event));
    this.#view = readView(this.#table.view(shown), this.#view?.steps);
  }
}
