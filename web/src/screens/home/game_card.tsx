import { Bot, Users, Zap } from "lucide-preact";
import type { ComponentType } from "preact";
import { useClient } from "../../client.ts";
import type { SeatRequest, TimeControl } from "../../net/protocol.gen.ts";
import { DEFAULT_CLOCKS } from "../create/table_form.ts";
import { localPath } from "../local/local_path.ts";
import { ChessArt, CubeArt } from "./artwork.tsx";

interface Game {
  rules: string;
  title: string;
  text: string;
  Art: ComponentType;
  rivals: number[];
  clock: TimeControl;
  friends: string;
}

export const FEATURED: Game[] = [
  {
    rules: "classic",
    title: "Cube chess",
    text: "Six armies start on the six faces of an 8×8×8 cube. Capture and mate for points.",
    Art: CubeArt,
    rivals: [2, 3, 4, 5, 6],
    clock: DEFAULT_CLOCKS.cube,
    friends: "Play with friends",
  },
  {
    rules: "chess",
    title: "Chess",
    text: "The game you know, with premoves, hints and a review of every mistake.",
    Art: ChessArt,
    rivals: [2],
    clock: DEFAULT_CLOCKS.chess,
    friends: "Play a friend",
  },
];

/** One click to a game. Without the server, the same buttons start it in the browser. */
export function GameCard({ game, level }: { game: Game; level: number }) {
  const client = useClient();
  const { rules, clock, rivals } = game;
  const offline = client.offline.value;
  const open = (others: SeatRequest[]) =>
    client.quickTable({ rules, clock, seats: [{ side: 1, occupant: "me" }, ...others] });
  const openLocally = (rival: string) =>
    client.router.go(localPath({ rules, seats: ["me", ...rivals.map(() => rival)] }));
  const playAi = () =>
    offline
      ? openLocally(`ai${level}`)
      : open(rivals.map((side) => ({ side, occupant: "ai", level })));
  const playFriends = () => (offline ? openLocally("me") : open([]));
  const disabled = client.creating.value && !offline;
  return (
    <section class={`card game-card ${rules}`} aria-label={game.title}>
      <div class="art">
        <game.Art />
      </div>
      <div class="pitch">
        <h2>{game.title}</h2>
        <p class="muted">{game.text}</p>
      </div>
      <div class="ways">
        <button type="button" class="button primary large" disabled={disabled} onClick={playAi}>
          <Bot /> Play the AI
        </button>
        <button type="button" class="button large" disabled={disabled} onClick={playFriends}>
          <Users /> {offline ? "Hot seat" : game.friends}
        </button>
        {!offline && (
          <a class="button large" href={`/pair?rules=${rules}`}>
            <Zap /> Quick pairing
          </a>
        )}
      </div>
    </section>
  );
}
