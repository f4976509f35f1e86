import { usePlay } from "../../table/use_play.ts";
import { Loading, Message } from "../../ui/message.tsx";
import { TablePage } from "./table_page.tsx";
import { closedText } from "./wording.ts";

export function TableScreen({ id }: { id: string }) {
  const { play, refusal } = usePlay(id);
  if (refusal?.code === "no-such-table") {
    return <Message title="No such table" text="Check that the whole link was copied." />;
  }
  if (refusal) return <Message title="This table cannot be shown" text={refusal.message} />;
  if (!play) return <Loading />;
  const { started, closed, closingNote } = play.table.value;
  if (closed && !started) {
    return <Message title="This table is closed" text={`${closedText(closed, closingNote)}.`} />;
  }
  return <TablePage play={play} />;
}
