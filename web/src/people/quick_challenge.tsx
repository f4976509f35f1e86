import { Hourglass, Swords } from "lucide-preact";
import { useClient } from "../client.ts";
import type { Account, TimeControl } from "../net/protocol.gen.ts";
import { tablePath } from "../router.ts";
import { choice } from "../settings/setting.ts";
import { formatTimeControl, MINUTE_MS } from "../table/clock.ts";

const GAMES = {
  chess: { name: "Chess", sides: [1, 2] },
  classic: { name: "Cube chess duel", sides: [1, 4] },
} as const;

const CLOCKS = {
  blitz: { initial_ms: 3 * MINUTE_MS, increment_ms: 2000 },
  rapid: { initial_ms: 10 * MINUTE_MS, increment_ms: 5000 },
  days: { days: 3 },
} satisfies Record<string, TimeControl>;

const game = choice("challenge.game", ["chess", "classic"], "chess");
const clock = choice("challenge.clock", ["blitz", "rapid", "days"], "rapid");

/** Chooses what a press on Challenge offers. */
export function ChallengeTerms() {
  return (
    <div class="row">
      <span class="muted">Challenge to</span>
      <select
        aria-label="Game of a challenge"
        value={game.value}
        onChange={(event) => {
          game.value = event.currentTarget.value as typeof game.value;
        }}
      >
        {Object.entries(GAMES).map(([key, { name }]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label="Clock of a challenge"
        value={clock.value}
        onChange={(event) => {
          clock.value = event.currentTarget.value as typeof clock.value;
        }}
      >
        {Object.entries(CLOCKS).map(([key, control]) => (
          <option key={key} value={key}>
            {formatTimeControl(control)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** One press sends an unrated challenge. Someone who is away gets days for each move. */
export function QuickChallenge({ account, online }: { account: Account; online: boolean }) {
  const client = useClient();
  const pending = client.lobby.value?.mine.find(
    ({ host, seats }) =>
      host.id === client.account.value &&
      seats.length === 2 &&
      seats.some(({ invited }) => invited?.id === account.id),
  );
  if (pending) {
    return (
      <a class="button" href={tablePath(pending.id)} aria-label={`Challenged ${account.name}`}>
        <Hourglass /> <span class="unless-narrow">Challenged</span>
      </a>
    );
  }
  const control = CLOCKS[online ? clock.value : "days"];
  const { name, sides } = GAMES[game.value];
  const send = () => {
    const [own, theirs] = Math.random() < 0.5 ? sides : [sides[1], sides[0]];
    return client.quickTable({
      rules: game.value,
      ...(game.value !== "chess" && { sides: sides.join("") }),
      clock: control,
      seats: [
        { side: own, occupant: "me" },
        { side: theirs, occupant: "invite", account: account.id },
      ],
    });
  };
  return (
    <button
      type="button"
      class={`button ${online ? "primary" : ""}`}
      aria-label={`Challenge ${account.name}`}
      title={`${name}, ${formatTimeControl(control)}`}
      disabled={client.creating.value}
      onClick={send}
    >
      <Swords /> <span class="unless-narrow">Challenge</span>
    </button>
  );
}
