import { useClient } from "../../client.ts";
import type {
  GroupList,
  Profile,
  PuzzleOverview,
  RelationList,
  TournamentList,
} from "../../net/api.gen.ts";
import { useResource } from "../../ui/resource.tsx";
import { count } from "../../ui/words.ts";

/**
 * What the guest in this browser has, such as "1 live table" and "3 finished games". It is "none"
 * only once that is certain, so that nobody who is quick loses a game unasked.
 */
export function useGuestActivity(): string[] | "none" {
  const client = useClient();
  const me = client.me.value;
  const ifGuest = (path: string) => (me?.guest ? path : undefined);
  const amounts = {
    "live table": client.lobby.value?.mine.length,
    "finished game": useResource<Profile>(ifGuest(`/players/${me?.id}`)).value?.games,
    "tried puzzle": useResource<PuzzleOverview>(ifGuest("/puzzles")).value?.games.reduce(
      (sum, { attempts }) => sum + attempts,
      0,
    ),
    group: useResource<GroupList>(ifGuest("/account/groups")).value?.groups.length,
    tournament: useResource<TournamentList>(ifGuest("/tournaments")).value?.tournaments.filter(
      ({ entered, organiser }) => entered || organiser.id === me?.id,
    ).length,
    "muted player": useResource<RelationList>(ifGuest("/account/relations")).value?.relations
      .length,
  };
  if (!me?.guest || Object.values(amounts).every((amount) => amount === 0)) return "none";
  return Object.entries(amounts).flatMap(([noun, amount]) => (amount ? [count(amount, noun)] : []));
}

export function CarryOver({ guest, activity }: { guest: string; activity: string[] }) {
  return (
    <div class="field">
      <label class="inline-field">
        <input type="checkbox" name="carry" defaultChecked aria-describedby="carry-hint" />
        Keep the games of {guest}
      </label>
      <small id="carry-hint">
        The guest in this browser{activity.length > 0 && ` has ${activity.join(", ")}`}. Untick this
        if that was someone else: the guest is then left behind for good.
      </small>
    </div>
  );
}
