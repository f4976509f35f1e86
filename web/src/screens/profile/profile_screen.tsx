import "./profile.css";
import { Swords } from "lucide-preact";
import { useClient } from "../../client.ts";
import type { Account, PlayerList, Profile } from "../../net/api.gen.ts";
import { Avatar } from "../../people/avatar.tsx";
import { FollowButton } from "../../people/follow.tsx";
import { Moderation } from "../../people/moderation.tsx";
import { BotMark } from "../../people/player_link.tsx";
import { challengePath } from "../../router.ts";
import { Dialog, useDialog } from "../../ui/dialog.tsx";
import { Figures } from "../../ui/figures.tsx";
import { AwaitingPage, useResource } from "../../ui/resource.tsx";
import { useTitle } from "../../ui/title.ts";
import { formatDate } from "../../ui/words.ts";
import { History } from "./history.tsx";
import { Ratings } from "./ratings.tsx";
import { Tournaments } from "./tournaments.tsx";

function Actions({ account }: { account: Account }) {
  const dialog = useDialog();
  const namesakes = useResource<PlayerList>(
    account.guest ? undefined : `/players?name=${account.name}`,
  );
  const person = namesakes.value?.players.find((each) => each.account.id === account.id);
  if (account.id === useClient().account.value) {
    return (
      <a class="button" href="/account">
        Account settings
      </a>
    );
  }
  return (
    <div class="row">
      {person?.online && <span class="pill playing">Online</span>}
      <a class="button primary" href={challengePath(account.id)}>
        <Swords /> Challenge
      </a>
      {person && <FollowButton person={person} onChange={namesakes.reload} />}
      <button type="button" class="button" onClick={dialog.open}>
        Mute, block or report
      </button>
      {dialog.shown && (
        <Dialog title={account.name} onClose={dialog.close}>
          <Moderation account={account} />
        </Dialog>
      )}
    </div>
  );
}

function ProfilePage({ profile, query }: { profile: Profile; query: URLSearchParams }) {
  const { account, games, wins, draws } = profile;
  useTitle(account.name);
  return (
    <main class="page narrow profile">
      <div class="page-head">
        <div class="identity">
          <Avatar account={account} />
          <div>
            <h1>
              {account.name} {account.guest && <span class="pill">Guest</span>}
              <BotMark account={account} />
            </h1>
            <p class="muted">Here since {formatDate(profile.created_at)}</p>
          </div>
        </div>
        <Actions account={account} />
      </div>
      <div class="card panel">
        <Figures
          figures={[
            ["Games", String(games)],
            ["Won", String(wins)],
            ["Drawn", String(draws)],
            ["Win rate", games > 0 ? `${Math.round((100 * wins) / games)}%` : "–"],
          ]}
        />
      </div>
      <Ratings profile={profile} />
      <Tournaments player={account.id} />
      <History player={account.id} total={games} address={query} />
    </main>
  );
}

export function ProfileScreen({ id, query }: { id: string; query: URLSearchParams }) {
  const profile = useResource<Profile>(`/players/${id}`);
  if (!profile.value) return <AwaitingPage of={profile} noun="player" />;
  return <ProfilePage profile={profile.value} query={query} />;
}
