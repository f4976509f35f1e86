import "./home.css";
import { Handshake, WifiOff } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { PlaceLink } from "../../frame/place_link.tsx";
import { ON_THIS_DEVICE, PLACES } from "../../frame/places.ts";
import { useOfflineCause } from "../../frame/unreachable.tsx";
import { offlineReady } from "../../offline/register.ts";
import { ChallengePanel } from "../../people/challenges.tsx";
import { choice } from "../../settings/setting.ts";
import { site } from "../../site.ts";
import { hasTeams } from "../../table/seats.ts";
import { AI_LEVELS, AiSelect, DEFAULT_AI } from "../../ui/ai_select.tsx";
import { Skeleton } from "../../ui/empty_state.tsx";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { RulesIcon } from "../../ui/rules_icon.tsx";
import { useTitle } from "../../ui/title.ts";
import { OwnTables, TableList, useOtherTables } from "../lobby/table_list.tsx";
import { returning } from "./first_game.ts";
import { FEATURED, GameCard } from "./game_card.tsx";
import { FriendsOnline, Today } from "./today.tsx";

const SHOWN_TABLES = 5;

const aiLevel = choice("home.level", AI_LEVELS, DEFAULT_AI.level);

function OfflineNote() {
  const { headline, detail } = useOfflineCause();
  return (
    <p class="card offline-note" role="status">
      <span class="badge">
        <WifiOff />
      </span>
      <span>
        <strong>{headline}.</strong> {detail} You can still play the AI, take turns at this screen,
        analyse, set up positions, solve Rubik cubes and take the lesson
        {offlineReady.value ? "." : ", as far as this browser has already loaded them."}
      </span>
    </p>
  );
}

function LiveTables() {
  const { tables, total = 0 } = useOtherTables() ?? {};
  return (
    <section aria-label="Live tables">
      <div class="section-head">
        <h2>Live tables</h2>
        <a href="/tournaments">Tournaments</a>
        <a href="/new?watch">Watch the AI play</a>
        <a href="/lobby">{total > SHOWN_TABLES ? `All ${total} tables` : "Open the lobby"}</a>
      </div>
      {!tables && <Skeleton />}
      {tables?.length === 0 && (
        <p class="card empty muted">Nobody else has a table open. New ones appear here at once.</p>
      )}
      {tables && tables.length > 0 && <TableList tables={tables.slice(0, SHOWN_TABLES)} />}
    </section>
  );
}

function MoreGames() {
  const offered = useClient().connection.hello.value?.rules ?? [];
  const others = offered.filter(({ key }) => !FEATURED.some(({ rules }) => rules === key));
  if (others.length === 0) return null;
  const teams = offered.flatMap((rules) =>
    rules.lineups.filter(({ sides }) => hasTeams(sides)).map(({ sides }) => ({ rules, sides })),
  )[0];
  return (
    <section class="more-games">
      <div class="section-head">
        <h2>More ways to play</h2>
        <a href="/new">New table</a>
      </div>
      <ul>
        <li>
          <PlaceLink
            class="card"
            place={{
              ...PLACES.tournaments,
              text: "An arena, a Swiss or heats for your club, from one link.",
            }}
          />
        </li>
        {teams && (
          <li>
            <PlaceLink
              class="card"
              place={{
                path: `/new?${new URLSearchParams({ rules: teams.rules.key, sides: teams.sides })}`,
                label: "Teams",
                text: "Cube chess in three pairs, or three against three. Allies share their points.",
                Icon: Handshake,
              }}
            />
          </li>
        )}
        {others.map((rules) => (
          <li key={rules.id}>
            <a class="card place-link" href={`/new?rules=${encodeURIComponent(rules.key)}`}>
              <RulesIcon rules={rules} />
              <span>
                <strong>{rules.title}</strong> <small class="muted">{rulesBlurb(rules)}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Intro() {
  const { name, welcome, access, guests } = site.value;
  const member = useClient().me.value?.guest === false;
  const ways = "Play the AI, get paired, or send friends a link.";
  return (
    <div class="intro">
      <div>
        <h1>{name === "Sixfold" ? "Chess, on every side of a cube" : name}</h1>
        <p class="muted">
          {welcome ?? (access === "open" && guests && !member ? `No sign-up. ${ways}` : ways)}
        </p>
      </div>
      <AiSelect
        value={{ level: aiLevel.value }}
        onChange={({ level }) => {
          aiLevel.value = level;
        }}
      />
    </div>
  );
}

/** What waits for someone comes first, and for one who has been here before, what is new today. */
export function HomeScreen() {
  useTitle("Chess and cube chess");
  const client = useClient();
  const offline = client.offline.value;
  // Settled on arrival, so that nothing moves under the pointer.
  const [known] = useState(returning.peek());
  const seated = !!client.lobby.value?.mine.length;
  useEffect(() => {
    if (seated) returning.value = true;
  }, [seated]);
  const { contact } = site.value;
  return (
    <main class="page home">
      {!offline && (
        <>
          <ChallengePanel />
          <OwnTables />
        </>
      )}
      <Intro />
      {offline && <OfflineNote />}
      <div class="stack">
        {!offline && known && <Today />}
        <div class="games">
          {FEATURED.map((game) => (
            <GameCard key={game.rules} game={game} level={aiLevel.value} />
          ))}
        </div>
        {!offline && !known && <Today />}
        {!offline && <FriendsOnline />}
        <ul class="on-this-device" aria-label="On this device">
          {ON_THIS_DEVICE.map((place) => (
            <li key={place.path}>
              <PlaceLink class="card" place={place} />
            </li>
          ))}
        </ul>
      </div>
      {!offline && (
        <>
          <LiveTables />
          <MoreGames />
        </>
      )}
      <footer class="muted">
        {contact && <p>Contact: {contact}</p>}
        Flat pieces by Cburnett and Rfc1394, adapted by Stefan Haack and recoloured here, under{" "}
        <a href="https://creativecommons.org/licenses/by-sa/3.0/">CC BY-SA 3.0</a>.{" "}
        <a href="/licenses.txt" target="_blank" rel="noopener">
          Software licences
        </a>
      </footer>
    </main>
  );
}
