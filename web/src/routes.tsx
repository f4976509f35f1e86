import { HomeScreen } from "./screens/home/home_screen.tsx";
import { lazy } from "./ui/lazy.tsx";
import { Message } from "./ui/message.tsx";

const Account = lazy(
  async () => (await import("./screens/account/account_screen.tsx")).AccountScreen,
);
const Create = lazy(async () => (await import("./screens/create/create_screen.tsx")).CreateScreen);
const Entry = lazy(async () => (await import("./screens/account/entry_screen.tsx")).EntryScreen);
const Group = lazy(async () => (await import("./screens/groups/group_screen.tsx")).GroupScreen);
const Groups = lazy(async () => (await import("./screens/groups/groups_screen.tsx")).GroupsScreen);
const Leaderboards = lazy(
  async () => (await import("./screens/leaderboards/leaderboards_screen.tsx")).LeaderboardsScreen,
);
const Pair = lazy(async () => (await import("./screens/pair/pair_screen.tsx")).PairScreen);
const Profile = lazy(
  async () => (await import("./screens/profile/profile_screen.tsx")).ProfileScreen,
);
const Table = lazy(async () => (await import("./screens/table/table_screen.tsx")).TableScreen);

/** The screen at an address. All but the first are fetched when they are visited. */
export function Screen({ url }: { url: URL }) {
  const path = url.pathname.replace(/(.)\/$/, "$1");
  const query = url.searchParams;
  const [, kind, id] = /^\/([tg])\/([a-z0-9]{12})$/.exec(path) ?? [];
  if (id) return kind === "t" ? <Table id={id} /> : <Group id={id} />;
  const player = /^\/p\/([\w-]+)$/.exec(path)?.[1];
  if (player) return <Profile player={player} query={query} />;
  switch (path) {
    case "/":
      return <HomeScreen />;
    case "/new":
      return <Create query={query} />;
    case "/pair":
      return <Pair rulesKey={query.get("rules")} />;
    case "/login":
    case "/register":
      return <Entry registering={path === "/register"} />;
    case "/account":
      return <Account />;
    case "/leaderboards":
      return <Leaderboards />;
    case "/groups":
      return <Groups />;
    default:
      return <Message title="Nothing here" text="Check that the whole link was copied." />;
  }
}
