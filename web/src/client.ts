import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { callApi, causeOf } from "./net/api.ts";
import { type Answer, type Command, Connection } from "./net/connection.ts";
import { type Listing, LobbyFeed } from "./net/lobby_feed.ts";
import type { RulesInfo, TableCreate, TableFilter } from "./net/protocol.gen.ts";
import { type Dial, withCookieLock } from "./net/transport.ts";
import { followTurns, type OwnTurn } from "./net/turn_feed.ts";
import { logoutOf } from "./people/logout.ts";
import { forgetNotesOnLogout } from "./people/private_notes.ts";
import { followSentChallenges } from "./people/sent_challenges.ts";
import { Router, tablePath } from "./router.ts";
import { offeredVersion, titleAmong } from "./ui/rules_title.ts";

export type TableRequest = Omit<TableCreate, "type" | "id">;

/** What every screen shares. */
export class Client {
  readonly connection: Connection;
  readonly router = new Router();
  readonly me = computed(() => this.connection.hello.value?.account);
  readonly account = computed(() => this.me.value?.id);
  /** None for a member or a guest. */
  readonly role = computed(() => this.connection.hello.value?.role);
  readonly offline = computed(() => this.connection.state.value === "reconnecting");
  readonly lobbyFeed: LobbyFeed;
  readonly lobby = computed(() => this.lobbyFeed.lobby.value);
  readonly turns: ReadonlySignal<OwnTurn[]>;
  /** The tables that keep a seat for us. */
  readonly challenges = computed(() => {
    const mine = this.lobby.value?.mine ?? [];
    return mine.filter(({ seats }) =>
      seats.some(({ invited }) => invited?.id === this.account.value),
    );
  });
  /** The cause of the latest refusal, until it is dismissed. */
  readonly notice = signal<{ text: string }>();
  /** Whether a table has been asked for and not answered yet. */
  readonly creating = signal(false);
  /** Whether a login has ended, until that is dismissed. */
  readonly loggedOut: Signal<boolean>;

  /** By the id of each rematch that we have asked for, the table of the game before it. */
  readonly rematched = new Map<string, string>();

  constructor(dial: Dial) {
    this.connection = new Connection(dial);
    this.loggedOut = logoutOf(this.me);
    this.lobbyFeed = new LobbyFeed(this.connection);
    this.turns = followTurns(this.connection);
    followSentChallenges(this);
    forgetNotesOnLogout(this.connection);
  }

  /** Sends a command, and shows the cause if it is refused. */
  readonly send = async (command: Command): Promise<Answer> => {
    const answer = await this.connection.request(command);
    if (answer.type === "error") this.notice.value = { text: answer.message };
    return answer;
  };

  /** Shows the cause if a request fails, for a button with no form to show it in. */
  async attempt(request: Promise<unknown>): Promise<void> {
    await request.catch((error) => {
      this.notice.value = { text: causeOf(error) };
    });
  }

  /** Calls a part of the API that ends our session. The server then closes the socket. */
  async changeSession(...request: Parameters<typeof callApi>): Promise<void> {
    const change = withCookieLock(() => callApi(...request));
    this.connection.holdUntil(change);
    await change;
    this.connection.knock();
  }

  /** Takes a seat at a table, or at its rematch, and goes there. */
  async joinTable(type: "table.sit" | "table.rematch", table: string): Promise<void> {
    const answer = await this.send({ type, table });
    if (answer.type !== "ack") return;
    if (type === "table.rematch" && answer.table) this.rematched.set(answer.table, table);
    this.router.go(tablePath(answer.table ?? table));
  }

  /** Opens a table and, by default, goes there. Resolves with the cause if that is refused. */
  async createTable(
    request: TableRequest,
    opened = (table: string): unknown => this.router.go(tablePath(table)),
  ): Promise<string | undefined> {
    const visit = this.router.visit.peek();
    this.creating.value = true;
    const answer = await this.connection.request({ type: "table.create", ...request });
    this.creating.value = false;
    if (answer.type === "error") return answer.message;
    // After a long reconnection its host may be busy elsewhere, and finds it in the lobby.
    if (answer.table && this.router.visit.peek() === visit) await opened(answer.table);
    return undefined;
  }

  /** Like `createTable`, for a button with no form to show a refusal in. */
  async quickTable(request: TableRequest): Promise<void> {
    const text = await this.createTable(request);
    if (text) this.notice.value = { text };
  }

  /** The game that rules with this id are of. An operator's, even if withdrawn, are of the cube. */
  familyOf(id: string): RulesInfo["family"] {
    return offeredVersion(this.connection.hello.value?.rules ?? [], id)?.family ?? "cube";
  }

  /** The names of the outside engines that play the rules with this id. */
  enginesFor(id: string): string[] {
    const engines = this.connection.hello.value?.engines ?? [];
    return engines.filter(({ rules }) => rules.includes(id)).map(({ name }) => name);
  }

  rulesTitle(id: string): string {
    return titleAmong(this.connection.hello.value?.rules ?? [], id) ?? id;
  }
}

export const ClientContext = createContext<Client | undefined>(undefined);

export function useClient(): Client {
  const client = useContext(ClientContext);
  if (!client) throw new Error("no client above this component");
  return client;
}

/** A page of the public tables, once it has come. One component at a time may ask. */
export function useListedTables(filter: TableFilter = {}): Listing | undefined {
  const { lobbyFeed } = useClient();
  const { game, show, rated, after } = filter;
  useLayoutEffect(() => lobbyFeed.watchListed(filter), [game, show, rated, after]);
  return lobbyFeed.listed.value;
}
