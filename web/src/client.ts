import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Answer, type Command, Connection } from "./net/connection.ts";
import type { RulesInfo, TableCreate } from "./net/protocol.gen.ts";
import type { Dial } from "./net/transport.ts";
import { Router, tablePath } from "./router.ts";

export type TableRequest = Omit<TableCreate, "type" | "id">;

/** What every screen shares. */
export class Client {
  readonly connection: Connection;
  readonly router = new Router();
  readonly account = computed(() => this.connection.hello.value?.account.id);
  /** The cause of the latest refusal, until it is dismissed. */
  readonly notice = signal<{ text: string }>();
  /** Whether a table has been asked for and not answered yet. */
  readonly creating = signal(false);

  constructor(dial: Dial) {
    this.connection = new Connection(dial);
  }

  /** Sends a command, and shows the cause if it is refused. */
  readonly send = async (command: Command): Promise<Answer> => {
    const answer = await this.connection.request(command);
    if (answer.type === "error") this.notice.value = { text: answer.message };
    return answer;
  };

  /** Opens a table and goes there. Resolves with the cause if that is refused. */
  async createTable(request: TableRequest): Promise<string | undefined> {
    this.creating.value = true;
    const answer = await this.connection.request({ type: "table.create", ...request });
    this.creating.value = false;
    if (answer.type === "error") return answer.message;
    if (answer.table) this.router.go(tablePath(answer.table));
    return undefined;
  }

  /** Like `createTable`, for a button with no form to show a refusal in. */
  async quickTable(request: TableRequest): Promise<void> {
    const text = await this.createTable(request);
    if (text) this.notice.value = { text };
  }

  /** The server's entry for rules with this id, which an old table's rules may no longer have. */
  rules(id: string): RulesInfo | undefined {
    return this.connection.hello.value?.rules.find((rules) => rules.id === id);
  }
}

export const ClientContext = createContext<Client | undefined>(undefined);

export function useClient(): Client {
  const client = useContext(ClientContext);
  if (!client) throw new Error("no client above this component");
  return client;
}
