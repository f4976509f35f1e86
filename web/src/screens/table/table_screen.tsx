import { useClient } from "../../client.ts";
import { usePlay } from "../../table/use_play.ts";
import { Loading, Message } from "../../ui/message.tsx";
import { TablePage } from "./table_page.tsx";
import { closedText } from "./wording.ts";

export function TableScreen({ id }: { id: string }) {
  const client = useClient();
  const { play, refusal } = usePlay(id);
  if (refusal?.code === "no-such-table") {
    return <Message title="No such table" text="Check that the whole link was copied." />;
  }
  if (refusal) return <Message title="This table cannot be shown" text={refusal.message} />;
  if (!play) return <Loading />;
  const { started, closed, closingNote, seats } = play.table.value;
  if (closed && !started) {
    const rival = closed === "declined" && seats.find(({ invited }) => invited)?.invited;
    const game = client.rematched.get(id);
    return (
      <Message
        title={rival ? `${rival.name} declined` : "This table is closed"}
        text={`${closedText(closed, closingNote)}.`}
      >
        {game && (
          <button
            type="button"
            class="button"
            onClick={() => client.joinTable("table.rematch", game)}
          >
            Offer the rematch again
          </button>
        )}
      </Message>
    );
  }
  return <TablePage play={play} />;
}
