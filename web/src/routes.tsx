import type { ComponentChildren, ComponentType } from "preact";
import { HomeScreen } from "./screens/home/home_screen.tsx";
import { lazy } from "./ui/lazy.tsx";
import { Message } from "./ui/message.tsx";

interface ScreenProps {
  query: URLSearchParams;
  /** What the `*` in the screen's path stands for. */
  id: string;
}

/** A screen whose code is fetched when it is visited. */
function fetched<Name extends string>(
  name: Name,
  load: () => Promise<Record<NoInfer<Name>, ComponentType<ScreenProps>>>,
) {
  return lazy(async () => (await load())[name]);
}

type Screens = Record<string, ComponentType<ScreenProps>>;

const STANDALONE: Screens = {
  "/": HomeScreen,
  "/local": fetched("LocalScreen", () => import("./screens/local/local_screen.tsx")),
  "/analysis": fetched("AnalysisScreen", () => import("./screens/analysis/analysis_screen.tsx")),
  "/editor": fetched("EditorScreen", () => import("./screens/editor/editor_screen.tsx")),
  "/studio": fetched("StudioScreen", () => import("./screens/studio/studio_screen.tsx")),
  "/learn": fetched("LearnScreen", () => import("./screens/learn/learn_screen.tsx")),
  "/settings": fetched("SettingsScreen", () => import("./screens/settings/settings_screen.tsx")),
};

const SERVED: Screens = {
  "/t/*": fetched("TableScreen", () => import("./screens/table/table_screen.tsx")),
  "/g/*": fetched("GroupScreen", () => import("./screens/groups/group_screen.tsx")),
  "/p/*": fetched("ProfileScreen", () => import("./screens/profile/profile_screen.tsx")),
  "/e/*": fetched("TournamentScreen", () => import("./screens/tournaments/tournament_screen.tsx")),
  "/tournaments": fetched("ListScreen", () => import("./screens/tournaments/list_screen.tsx")),
  "/tournaments/new": fetched(
    "FormScreen",
    () => import("./screens/tournaments/form/form_screen.tsx"),
  ),
  "/new": fetched("CreateScreen", () => import("./screens/create/create_screen.tsx")),
  "/pair": fetched("PairScreen", () => import("./screens/pair/pair_screen.tsx")),
  "/lobby": fetched("LobbyScreen", () => import("./screens/lobby/lobby_screen.tsx")),
  "/watch": fetched("WatchScreen", () => import("./screens/watch/watch_screen.tsx")),
  "/puzzles": fetched("PuzzlesScreen", () => import("./screens/puzzles/puzzles_screen.tsx")),
  "/puzzle": fetched("PuzzleScreen", () => import("./screens/puzzles/puzzle_screen.tsx")),
  "/ladder": fetched("LadderScreen", () => import("./screens/ladder/ladder_screen.tsx")),
  "/players": fetched("PlayersScreen", () => import("./screens/players/players_screen.tsx")),
  "/groups": fetched("GroupsScreen", () => import("./screens/groups/groups_screen.tsx")),
  "/bots": fetched("BotsScreen", () => import("./screens/bots/bots_screen.tsx")),
  "/login": fetched("LoginScreen", () => import("./screens/account/entry_screen.tsx")),
  "/register": fetched("RegisterScreen", () => import("./screens/account/entry_screen.tsx")),
  "/reset": fetched("ResetScreen", () => import("./screens/account/reset_screen.tsx")),
  "/setup": fetched("SetupScreen", () => import("./screens/account/setup_screen.tsx")),
  "/admin": fetched("AdminScreen", () => import("./screens/admin/admin_screen.tsx")),
  "/account": fetched("AccountScreen", () => import("./screens/account/account_screen.tsx")),
  "/leaderboards": fetched(
    "LeaderboardsScreen",
    () => import("./screens/leaderboards/leaderboards_screen.tsx"),
  ),
};

const BROADCASTS: Screens = {
  "/t/*/broadcast": fetched(
    "TableBroadcast",
    () => import("./screens/broadcast/table_broadcast.tsx"),
  ),
  "/e/*/broadcast": fetched(
    "TournamentBroadcast",
    () => import("./screens/broadcast/tournament_broadcast.tsx"),
  ),
};

/** What a closed site shows to outsiders. Any other address shows the way in. */
const AT_THE_DOOR = ["/login", "/register", "/reset", "/setup"];

const WITH_BOARD = ["/t/*", "/local", "/puzzle", "/learn", "/analysis", "/editor", "/studio"];

const WITH_ID = /^(?:\/[tge]\/([a-z0-9]{12})(?:\/broadcast)?|\/p\/([\w-]+))$/;

export interface Route {
  /** The path with `*` for its id, so it tells nothing private. */
  name: string;
  needsServer: boolean;
  /** Whether the screen has the whole window, with no masthead. */
  bare?: boolean;
  /** Whether it has a board to play on, which must not shift. */
  board?: boolean;
  screen: ComponentChildren;
}

export function routeOf(url: URL, shutOut = false): Route {
  const asked = url.pathname.replace(/(.)\/$/, "$1");
  const path = shutOut && !AT_THE_DOOR.includes(asked) ? "/login" : asked;
  const [, place, player] = WITH_ID.exec(path) ?? [];
  const id = place ?? player ?? "";
  const name = id ? path.replace(/^(\/.\/)[^/]+/, "$1*") : path;
  const Screen = path.includes("*")
    ? undefined
    : (STANDALONE[name] ?? SERVED[name] ?? BROADCASTS[name]);
  if (!Screen) {
    const screen = <Message title="Nothing here" text="Check that the whole link was copied." />;
    return { name: "unknown", needsServer: false, screen };
  }
  const screen = <Screen query={url.searchParams} id={id} />;
  const board = WITH_BOARD.includes(name);
  return { name, needsServer: !(name in STANDALONE), bare: name in BROADCASTS, board, screen };
}
