import type { Connection } from "../../net/connection.ts";
import type { SeekStart } from "../../net/protocol.gen.ts";

export type SeekRequest = Omit<SeekStart, "type" | "id"> & { fill_after_s: number };
export type SeekEnd = { table: string } | { cause: string };

const NO_TABLE = "the search ended with no table; another of your tabs may have taken it over";

/**
 * Looks for opponents until the returned function is called. A seek dies with its socket, so it
 * is sent again on the next, with what is left of the wait for the AI. A party's wait starts afresh.
 */
export function startSeek(
  connection: Connection,
  request: SeekRequest,
  ended: (end: SeekEnd) => void,
): () => void {
  const fillAt = performance.now() + request.fill_after_s * 1000;
  return connection.subscribe({
    watch() {
      if (request.party) return { type: "seek.start", ...request };
      const left = Math.round((fillAt - performance.now()) / 1000);
      return { type: "seek.start", ...request, fill_after_s: Math.max(0, left) };
    },
    unwatch: { type: "seek.cancel" },
    receive(message) {
      if (message.type !== "seek.ended") return;
      ended(message.table ? { table: message.table } : { cause: NO_TABLE });
    },
    refused: (refusal) => ended({ cause: refusal.message }),
  });
}
