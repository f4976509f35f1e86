import { CircleUser, LayoutGrid, Plus, Timer, Trophy, Zap } from "lucide-preact";
import { useClient } from "./client.ts";
import { ChallengeBadge } from "./people/challenges.tsx";
import { tablePath } from "./router.ts";
import { seatOf } from "./table/table_state.ts";
import logo from "./ui/logo.svg";

const PLACES = [
  ["/pair", "Quick pairing", Zap],
  ["/new", "New table", Plus],
  ["/leaderboards", "Leaderboards", Trophy],
  ["/groups", "Groups", LayoutGrid],
] as const;

function ConnectionBadge() {
  const { state, latencyMs } = useClient().connection;
  const label = { connecting: "Connecting…", online: "Online", reconnecting: "Reconnecting…" };
  return (
    <span class={`connection ${state.value}`}>
      <span role="status" aria-label="Connection">
        {label[state.value]}
      </span>
      {state.value === "online" && latencyMs.value !== undefined && (
        <span class="wide-only">{latencyMs.value} ms</span>
      )}
    </span>
  );
}

/** Leads back to a game in which people wait for us on a running clock. */
function GameBadge() {
  const { lobby, account, router } = useClient();
  const game = lobby.value?.mine.find(({ status, clock, seats }) => {
    const people = seats.filter(({ occupant }) => occupant?.kind === "person").length;
    const timed = clock && !("days" in clock);
    return status === "playing" && timed && people > 1 && seatOf(seats, account.value);
  });
  if (!game || router.url.value.pathname.startsWith(tablePath(game.id))) return null;
  return (
    <a class="button primary masthead-badge" href={tablePath(game.id)} title="Back to your game">
      <Timer /> <span class="wide-only">Your game</span>
    </a>
  );
}

export function Masthead() {
  const { me, router, challenges } = useClient();
  const here = router.url.value.pathname;
  return (
    <header class="masthead">
      <a class="brand" href="/">
        <img src={logo} alt="" width={26} height={26} />
        <span>Sixfold</span>
      </a>
      <nav>
        {PLACES.map(([path, label, Icon]) => (
          <a
            key={path}
            class="masthead-link"
            href={path}
            title={label}
            aria-current={path === here && "page"}
          >
            <Icon /> <span class="wide-only">{label}</span>
          </a>
        ))}
      </nav>
      <GameBadge />
      {challenges.value.length > 0 && (
        <ChallengeBadge key={here} waiting={challenges.value.length} />
      )}
      <ConnectionBadge />
      {me.value?.guest && (
        <a class="masthead-link wide-only" href={router.withReturn("/login")}>
          Log in
        </a>
      )}
      <a class="masthead-link own" href="/account" title="Your account">
        <CircleUser /> <span class="account wide-only">{me.value?.name}</span>
      </a>
    </header>
  );
}
