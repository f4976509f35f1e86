import { CalendarCheck, CalendarDays, Flame } from "lucide-preact";
import { useClient } from "../../client.ts";
import { PlaceLink } from "../../frame/place_link.tsx";
import { PLACES, type Place } from "../../frame/places.ts";
import type { Family, LadderList, PlayerList, PuzzleOverview } from "../../net/api.gen.ts";
import { FOLLOWS_PATH } from "../../people/follow.tsx";
import { PersonRow } from "../../people/person_row.tsx";
import { Panel } from "../../ui/panel.tsx";
import { usePolling, useResource } from "../../ui/resource.tsx";
import { keyOf } from "../../ui/rules_title.ts";
import { count } from "../../ui/words.ts";
import { gamesOn } from "../ladder/ladder_game.ts";
import { puzzlePath, useOverview } from "../puzzles/address.ts";

const SHOWN_FRIENDS = 5;
const FRIENDS_POLL_MS = 30_000;
const NEW_DAY_POLL_MS = 60_000;

function dailyPlace(game: Family, overview: PuzzleOverview | undefined): Place {
  const own = overview?.games.find((each) => each.game === game);
  const solved = own?.daily_solved ?? null;
  const choice = solved === null && own?.daily ? { id: own.daily } : { game };
  return {
    path: own ? puzzlePath(choice) : PLACES.puzzles.path,
    label: `Daily ${game} puzzle`,
    text: solved === null ? "Find the best move" : `${solved ? "Solved" : "Missed"}. Try another`,
    Icon: solved === null ? CalendarDays : CalendarCheck,
  };
}

function streakPlace(overview: PuzzleOverview | undefined): Place {
  const { days = 0, today = false } = overview?.streak ?? {};
  if (days === 0) return PLACES.puzzles;
  const text = today ? "Today is done" : "Solve a puzzle to keep it";
  return { ...PLACES.puzzles, label: `Streak of ${count(days, "day")}`, text, Icon: Flame };
}

/** Leads to the ladder that has been climbed most. */
function useLadderPlace(): Place {
  const client = useClient();
  const me = client.account.value;
  const ladders = useResource<LadderList>(me && `/players/${me}/ladders`).value?.ladders ?? [];
  const [most] = ladders.toSorted((a, b) => gamesOn(b) - gamesOn(a));
  if (!most || gamesOn(most) === 0) return PLACES.ladder;
  const text = `${client.rulesTitle(most.rules)}: level ${most.next_level} is next`;
  return { ...PLACES.ladder, path: `/ladder?rules=${keyOf(most.rules)}`, text };
}

export function Today() {
  const { value: overview, reload } = useOverview();
  usePolling(reload, NEW_DAY_POLL_MS);
  const places = [
    dailyPlace("cube", overview),
    dailyPlace("chess", overview),
    streakPlace(overview),
    useLadderPlace(),
  ];
  return (
    <ul class="today" aria-label="Today">
      {places.map((place, index) => (
        <li key={index}>
          <PlaceLink class="card" place={place} />
        </li>
      ))}
    </ul>
  );
}

/** Those whom we follow, if any of them are online. */
export function FriendsOnline() {
  const member = useClient().me.value?.guest === false;
  const list = useResource<PlayerList>(member ? FOLLOWS_PATH : undefined);
  usePolling(list.reload, FRIENDS_POLL_MS);
  const online = list.value?.players.filter((each) => each.online).slice(0, SHOWN_FRIENDS) ?? [];
  if (online.length === 0) return null;
  return (
    <Panel title="Players you follow">
      <ul class="rows">
        {online.map((person) => (
          <PersonRow key={person.account.id} person={person} />
        ))}
      </ul>
    </Panel>
  );
}
