import { useEffect } from "preact/hooks";
import { useClient } from "../client.ts";
import { setting } from "../settings/setting.ts";
import type { ChatFeed } from "./chat_feed.ts";

const MAX_CHATS = 200;

/** The last line that was in sight, of each of the chats that were read last. */
const readUpTo = setting<[chat: string, line: number][]>(
  "chat.read",
  [],
  (stored) => Array.isArray(stored) && stored.every(Array.isArray),
);

/** How many lines of others have come while a chat was out of sight, in any tab or visit. */
export function useUnread(feed: ChatFeed | undefined, inSight: boolean): number {
  const me = useClient().account.value;
  const { room, lines = [] } = feed?.chat.value ?? {};
  const chat = `${me} ${feed?.id} ${room}`;
  const read = readUpTo.value.find(([each]) => each === chat)?.[1] ?? 0;
  const last = lines.at(-1)?.id ?? 0;
  useEffect(() => {
    if (!inSight || last <= read) return;
    const others = readUpTo.value.filter(([each]) => each !== chat);
    readUpTo.value = [...others.slice(1 - MAX_CHATS), [chat, last]];
  }, [inSight, chat, last]);
  return inSight ? 0 : lines.filter(({ id, author }) => id > read && author.id !== me).length;
}
