import { batch, signal } from "@preact/signals";
import type { Connection, Subscription } from "./connection.ts";
import type { Lobby, TableFilter, TableSummary } from "./protocol.gen.ts";

/** A page of the public tables. */
export interface Listing {
  tables: TableSummary[];
  total: number;
  next: string | null;
}

function sameFilter(a: TableFilter, b: TableFilter): boolean {
  return a.game === b.game && a.show === b.show && a.rated === b.rated && a.after === b.after;
}

/** Keeps our own tables up to date, and the page of public ones that a screen shows. */
export class LobbyFeed {
  readonly lobby = signal<Lobby>();
  readonly listed = signal<Listing>();
  /** The `next` of the page of challenges before ours, unless we have the newest. */
  readonly invitationsAfter = signal<string>();

  readonly #connection: Connection;
  #filter: TableFilter | undefined;
  readonly #subscription: Subscription = {
    watch: () => ({
      type: "lobby.watch",
      listed: !!this.#filter,
      filter: this.#filter,
      invitations_after: this.invitationsAfter.peek(),
    }),
    unwatch: { type: "lobby.unwatch" },
    receive: (message) => message.type === "lobby" && batch(() => this.#take(message)),
    // An address can name a page that never was. The first takes its place.
    refused: () => this.#filter?.after && this.#show({ ...this.#filter, after: undefined }),
  };

  constructor(connection: Connection) {
    this.#connection = connection;
    connection.subscribe(this.#subscription);
  }

  /** Keeps `listed` up to date until the result is called. The list costs the server much. */
  watchListed(filter: TableFilter): () => void {
    this.#show(filter);
    return () => this.#show(undefined);
  }

  turnInvitations(after: string | undefined): void {
    this.invitationsAfter.value = after;
    this.#connection.renew(this.#subscription);
  }

  #show(filter: TableFilter | undefined): void {
    this.#filter = filter;
    this.listed.value = undefined;
    this.#connection.renew(this.#subscription);
  }

  #take(message: Lobby): void {
    const { tables, page, mine, invitations } = message;
    this.lobby.value = message;
    // What was on its way when the filter changed is for the old one.
    if (this.#filter && sameFilter(this.#filter, page?.filter ?? {})) {
      this.listed.value = { tables, total: page?.total ?? tables.length, next: page?.next ?? null };
    }
    const me = this.#connection.hello.peek()?.account.id;
    const emptied = !mine.some(({ seats }) => seats.some(({ invited }) => invited?.id === me));
    if (this.invitationsAfter.peek() && (emptied || !invitations)) this.turnInvitations(undefined);
  }
}
