import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { type Engine, loadEngine } from "../../engine/engine.ts";
import { Play } from "../../table/play.ts";
import { TableFeed } from "../../table/table_feed.ts";
import type { TableState } from "../../table/table_state.ts";
import { lazy, once, useLoaded } from "../../ui/lazy.tsx";
import { Loading, Message } from "../../ui/message.tsx";
import { WaitingRoom } from "./waiting_room.tsx";

const sharedEngine = once(loadEngine);
const ChessTable = lazy(async () => (await import("./chess_table.tsx")).ChessTable);
const CubeTable = lazy(async () => (await import("./cube_table.tsx")).CubeTable);

/** An object that lives as long as the component does. It is undefined in the first render. */
function useOwned<Owned extends { dispose(): void }>(make: () => Owned): Owned | undefined {
  const [owned, setOwned] = useState<Owned>();
  useEffect(() => {
    const made = make();
    setOwned(made);
    return () => made.dispose();
  }, []);
  return owned;
}

function Table(props: { id: string; engine: Engine; table: ReadonlySignal<TableState> }) {
  const { account, send } = useClient();
  const play = useOwned(() => new Play({ ...props, account, send }));
  if (!play) return <Loading />;
  const { status, closed } = play.table.value;
  if (status === "closed") {
    const text = closed === "host" ? "The host closed it." : "Its seats stayed open for too long.";
    return <Message title="This table is closed" text={text} />;
  }
  if (status === "waiting") return <WaitingRoom play={play} />;
  return play.family === "chess" ? <ChessTable play={play} /> : <CubeTable play={play} />;
}

export function TableScreen({ id }: { id: string }) {
  const { connection } = useClient();
  const feed = useOwned(() => new TableFeed(connection, id));
  const engine = useLoaded(sharedEngine);
  const refusal = feed?.refusal.value;
  if (refusal?.code === "no-such-table") {
    return <Message title="No such table" text="Check that the whole link was copied." />;
  }
  if (refusal) return <Message title="This table cannot be shown" text={refusal.message} />;
  const table = feed?.table.value;
  return table && engine ? <Table id={id} engine={engine} table={table} /> : <Loading />;
}
