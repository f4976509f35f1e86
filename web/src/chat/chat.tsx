import "./chat.css";
import { useSignal } from "@preact/signals";
import { Ellipsis, SendHorizontal } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useCallback, useLayoutEffect, useRef } from "preact/hooks";
import { useClient } from "../client.ts";
import type { ChatLine } from "../net/protocol.gen.ts";
import { Moderation } from "../people/moderation.tsx";
import { PlayerLink } from "../people/player_link.tsx";
import { site } from "../site.ts";
import { Dialog } from "../ui/dialog.tsx";
import { memo } from "../ui/memo.tsx";
import { useOwned } from "../ui/owned.ts";
import { ChatFeed } from "./chat_feed.ts";
import { useUnread } from "./unread.ts";

const ROOMS = {
  players: "Players' chat",
  spectators: "Spectators' chat",
  team: "Team chat",
  group: "Group chat",
  tournament: "Tournament chat",
};
const MAX_LINE_LENGTH = 400;
/** A reader who has scrolled further back than this is not pulled down by a new line. */
const FOLLOW_PX = 40;

interface Props {
  id: string;
  /** Whether we have a seat, which at a table decides the room. */
  seated?: boolean;
}

/** Follows a chat, if there is one to follow. */
export function useChatFeed({ id, seated }: Partial<Props>): ChatFeed | undefined {
  const { connection } = useClient();
  return useOwned(() => (id ? new ChatFeed(connection, id) : undefined), [id, seated]);
}

interface LineProps {
  line: ChatLine;
  own: boolean;
  onPick(line: ChatLine): void;
}

const Line = memo(({ line, own, onPick }: LineProps) => (
  <div class={`chat-line ${own ? "own" : ""}`}>
    <p title={new Date(line.at).toLocaleString()}>
      <PlayerLink account={line.author} /> <bdi>{line.text}</bdi>
    </p>
    {!own && (
      <button
        type="button"
        class="button quiet"
        aria-label={`Mute, block or report ${line.author.name}`}
        onClick={() => onPick(line)}
      >
        <Ellipsis />
      </button>
    )}
  </div>
));

function Lines({ feed, onPick }: { feed: ChatFeed; onPick(line: ChatLine): void }) {
  const me = useClient().account.value;
  const list = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lines = feed.chat.value?.lines;
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines]);
  const blank = feed.refusal.value?.message ?? (lines ? "Nothing said yet." : "Loading…");
  return (
    <div
      ref={list}
      class="chat-lines"
      role="log"
      onScroll={({ currentTarget: box }) => {
        following.current = box.scrollHeight - box.scrollTop - box.clientHeight < FOLLOW_PX;
      }}
    >
      {!lines?.length && <p class="muted sentence blank">{blank}</p>}
      {lines?.map((line) => (
        <Line key={line.id} line={line} own={line.author.id === me} onPick={onPick} />
      ))}
    </div>
  );
}

function Composer({ feed }: { feed: ChatFeed }) {
  const { send, me, router } = useClient();
  const { id: chat, draft } = feed;
  if (me.value?.guest && !(site.value.guests && site.value.guest_chat)) {
    return (
      <p class="muted chat-closed">
        Only members chat on this site. <a href={router.withReturn("/register")}>Register</a>
      </p>
    );
  }
  const say = async (event: Event) => {
    event.preventDefault();
    const text = draft.value.trim();
    if (!text) return;
    draft.value = "";
    const answer = await send({ type: "chat.say", chat, text });
    if (answer.type === "error") draft.value ||= text;
  };
  return (
    <form onSubmit={say}>
      <input
        type="text"
        aria-label="Message"
        placeholder={
          feed.chat.value?.room === "team" ? "Only your team hears this" : "Say something"
        }
        autocomplete="off"
        maxLength={MAX_LINE_LENGTH}
        value={draft.value}
        onInput={(event) => {
          draft.value = event.currentTarget.value;
        }}
      />
      <button type="submit" class="button icon" aria-label="Send">
        <SendHorizontal />
      </button>
    </form>
  );
}

/** `tabs` take the place of its heading. */
export function ChatPanel({ feed, tabs }: { feed: ChatFeed; tabs?: ComponentChildren }) {
  const picked = useSignal<ChatLine>();
  const pick = useCallback((line?: ChatLine) => {
    picked.value = line;
  }, []);
  const room = feed.chat.value?.room;
  const line = picked.value;
  const table = /^(?:table|team):(.*)/.exec(feed.id)?.[1];
  return (
    <section class="card chat" aria-label="Chat">
      {tabs ?? <h2>{room ? ROOMS[room] : "Chat"}</h2>}
      <Lines key={feed.id} feed={feed} onPick={pick} />
      <Composer feed={feed} />
      {line && (
        <Dialog title={line.author.name} onClose={() => pick()}>
          <blockquote>{line.text}</blockquote>
          <Moderation
            account={line.author}
            evidence={{ table, line: line.id }}
            onChange={feed.refresh}
          />
        </Dialog>
      )}
    </section>
  );
}

export function Chat(props: Props) {
  const feed = useChatFeed(props);
  // What is read in the waiting room is not new when the game folds the chat away.
  useUnread(feed, true);
  return feed ? <ChatPanel feed={feed} /> : null;
}
