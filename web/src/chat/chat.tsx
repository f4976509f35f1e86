import "./chat.css";
import { useSignal } from "@preact/signals";
import { Ellipsis, MessageSquare, SendHorizontal } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useClient } from "../client.ts";
import type { ChatLine } from "../net/protocol.gen.ts";
import { Moderation } from "../people/moderation.tsx";
import { PlayerLink } from "../people/player_link.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useOwned } from "../ui/owned.ts";
import { ChatFeed } from "./chat_feed.ts";

const ROOMS = { players: "Players' chat", spectators: "Spectators' chat", group: "Group chat" };
const MAX_LINE_LENGTH = 400;
/** A reader who has scrolled further back than this is not pulled down by a new line. */
const FOLLOW_PX = 40;

interface Props {
  id: string;
  /** Whether we have a seat, which at a table decides the room. */
  seated?: boolean;
}

function useChatFeed({ id, seated }: Props): ChatFeed | undefined {
  const { connection } = useClient();
  return useOwned(() => new ChatFeed(connection, id), [id, seated]);
}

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
        <div key={line.id} class={`chat-line ${line.author.id === me ? "own" : ""}`}>
          <p title={new Date(line.at).toLocaleString()}>
            <PlayerLink account={line.author} /> <bdi>{line.text}</bdi>
          </p>
          {line.author.id !== me && (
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
      ))}
    </div>
  );
}

function Composer({ chat }: { chat: string }) {
  const { send } = useClient();
  const draft = useSignal("");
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
        placeholder="Say something"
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

function ChatPanel({ feed }: { feed: ChatFeed }) {
  const picked = useSignal<ChatLine>();
  const pick = (line?: ChatLine) => {
    picked.value = line;
  };
  const room = feed.chat.value?.room;
  const line = picked.value;
  const table = /^table:(.*)/.exec(feed.id)?.[1];
  return (
    <section class="card chat" aria-label="Chat">
      <h2>{room ? ROOMS[room] : "Chat"}</h2>
      <Lines feed={feed} onPick={pick} />
      <Composer chat={feed.id} />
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
  return feed ? <ChatPanel feed={feed} /> : null;
}

/** A chat folded into a button that counts what is unread, for a screen with no room to spare. */
export function FoldedChat(props: Props) {
  const me = useClient().account.value;
  const feed = useChatFeed(props);
  const open = useSignal(false);
  const readUpTo = useSignal(0);
  const lines = feed?.chat.value?.lines ?? [];
  const unread = lines.filter(({ id, author }) => id > readUpTo.value && author.id !== me).length;
  const toggle = () => {
    readUpTo.value = lines.at(-1)?.id ?? 0;
    open.value = !open.value;
  };
  return (
    <div class="folded-chat">
      <button type="button" class="button quiet" aria-expanded={open.value} onClick={toggle}>
        <MessageSquare /> {open.value ? "Hide chat" : "Chat"}
        {!open.value && unread > 0 && <span class="pill waiting">{unread}</span>}
      </button>
      {open.value && feed && <ChatPanel feed={feed} />}
    </div>
  );
}
