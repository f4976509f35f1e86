import { usePlay } from "../../table/use_play.ts";
import { lazy } from "../../ui/lazy.tsx";
import { Loading, Message } from "../../ui/message.tsx";
import { WaitingRoom } from "./waiting_room.tsx";
import { closedText } from "./wording.ts";

const ChessTable = lazy(async () => (await import("./chess_table.tsx")).ChessTable);
const CubeTable = lazy(async () => (await import("./cube_table.tsx")).CubeTable);

export function TableScreen({ id }: { id: string }) {
  const { play, refusal } = usePlay(id);
  if (refusal?.code === "no-such-table") {
    return <Message title="No such table" text="Check that the whole link was copied." />;
  }
  if (refusal) return <Message title="This table cannot be shown" text={refusal.message} />;
  if (!play) return <Loading />;
  const { started, closed } = play.table.value;
  if (started)
    return play.family === "chess" ? <ChessTable play={play} /> : <CubeTable play={play} />;
  if (closed) return <Message title="This table is closed" text={`${closedText(closed)}.`} />;
  return <WaitingRoom play={play} />;
}
