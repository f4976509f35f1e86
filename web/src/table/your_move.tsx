import { useClient } from "../client.ts";
import type { OwnTurn } from "../net/turn_feed.ts";
import { Countdown } from "../ui/countdown.tsx";

export function useOwnTurn(table: string): OwnTurn | undefined {
  return useClient().turns.value.find((turn) => turn.table === table);
}

/** Nothing without a clock. */
export function TimeLeft({ turn: { deadline } }: { turn: OwnTurn }) {
  return deadline < Infinity ? <Countdown to={deadline} /> : null;
}

export function YourMove({ turn }: { turn: OwnTurn }) {
  return (
    <span class="pill your-move">
      Your move <TimeLeft turn={turn} />
    </span>
  );
}
