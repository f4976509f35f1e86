import "./masthead.css";
import { CircleUser, Settings } from "lucide-preact";
import { useClient } from "../client.ts";
import { ChallengeBadge } from "../people/challenges.tsx";
import { site, siteLogo } from "../site.ts";
import { ConnectionBadge } from "./connection_badge.tsx";
import { GameBadge } from "./game_badge.tsx";
import { Menu } from "./menu.tsx";
import { PLACES } from "./places.ts";
import { ReportBadge } from "./report_badge.tsx";

const SHORTCUTS = [
  { ...PLACES.pair, label: "Play" },
  PLACES.lobby,
  PLACES.puzzles,
  PLACES.tournaments,
  PLACES.watch,
  PLACES.learn,
  PLACES.analysis,
  { ...PLACES.studio, label: "Studio" },
  PLACES.leaderboards,
];

export function Masthead({ needsServer }: { needsServer: boolean }) {
  const { me, role, router, challenges, connection } = useClient();
  const here = router.url.value.pathname;
  const link = (path: string) => ({
    href: path,
    "aria-current": path === here && ("page" as const),
  });
  const brand = (
    <a class="brand" href="/">
      <img src={siteLogo()} alt="" width={26} height={26} />
      <span>{site.value.name}</span>
    </a>
  );
  if (connection.shutOut.value) return <header class="masthead">{brand}</header>;
  return (
    <header class="masthead">
      <nav aria-label="Site">
        {brand}
        <div class="shortcuts">
          {SHORTCUTS.map(({ path, label }) => (
            <a key={path} class="masthead-link shortcut" {...link(path)}>
              {label}
            </a>
          ))}
          <Menu />
        </div>
      </nav>
      <GameBadge />
      {challenges.value.length > 0 && (
        <ChallengeBadge key={here} waiting={challenges.value.length} />
      )}
      {role.value && <ReportBadge />}
      <ConnectionBadge needed={needsServer} />
      <a class="masthead-link spare" title="Settings" {...link("/settings")}>
        <Settings />
      </a>
      {me.value?.guest && (
        <a class="masthead-link shortcut" href={router.withReturn("/login")}>
          Log in
        </a>
      )}
      <a class="masthead-link own" title="Your account" {...link("/account")}>
        <CircleUser /> <span class="account wide-only">{me.value?.name}</span>
      </a>
    </header>
  );
}
