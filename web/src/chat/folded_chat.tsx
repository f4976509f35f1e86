import { MessageSquare } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { singlePress } from "../boards/single_press.ts";
import { Segmented } from "../ui/segmented.tsx";
import { count } from "../ui/words.ts";
import { ChatPanel, useChatFeed } from "./chat.tsx";
import { useUnread } from "./unread.ts";

const ROOMS = [
  ["team", "Team"],
  ["table", "All players"],
] as const;

interface Props {
  table: string;
  seated: boolean;
  /** Whether we have allies, and so a second room. */
  allied: boolean;
}

/** A table's chats, folded into a button that counts what is unread. */
export function FoldedChat({ table, seated, allied }: Props) {
  const everyone = useChatFeed({ id: `table:${table}`, seated });
  const team = useChatFeed({ id: allied ? `team:${table}` : undefined });
  const [open, setOpen] = useState(false);
  const [room, setRoom] = useState<"team" | "table">("team");
  const feed = (room === "team" && team) || everyone;
  const fromTeam = useUnread(team, open && feed === team);
  const fromTable = useUnread(everyone, open && feed === everyone);
  const unread = fromTeam + fromTable;
  const opener = useRef<HTMLButtonElement>(null);
  const read = () => {
    setRoom(fromTeam > 0 ? "team" : "table");
    setOpen(true);
    opener.current?.focus({ preventScroll: true });
    opener.current?.scrollIntoView({ block: "end" });
  };
  const tabs = team && (
    <div class="chat-rooms">
      <Segmented label="Room" options={ROOMS} value={room} onChange={setRoom} />
      {unread > 0 && <span class="pill waiting">{unread} new</span>}
    </div>
  );
  return (
    <div class="folded-chat">
      <button
        ref={opener}
        type="button"
        class="button quiet"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <MessageSquare /> {open ? "Hide chat" : "Chat"}
        {!open && unread > 0 && <span class="pill waiting">{unread}</span>}
      </button>
      {!open && unread > 0 && (
        <button
          type="button"
          class="button primary unread-chat"
          aria-label={`Read ${count(unread, "new chat line")}`}
          onClick={singlePress(read)}
        >
          <MessageSquare /> {unread}
        </button>
      )}
      {open && feed && <ChatPanel feed={feed} tabs={tabs} />}
    </div>
  );
}
