import { Bot, Sprout, Users, Zap } from "lucide-preact";
import type { ComponentType } from "preact";
import { useClient } from "../../client.ts";
import { defaultClock } from "../../table/default_clock.ts";
import { ChessArt, CubeArt } from "./artwork.tsx";
import { FIRST_GAME, FULL_GAME, firstGamePlayed } from "./first_game.ts";
import { QuickStart } from "./quick_start.tsx";

interface Game {
  rules: string;
  sides: string;
  title: string;
  text: string;
  Art: ComponentType;
  friends: string;
}

export const FEATURED: Game[] = [
  {
    rules: FULL_GAME.rules,
    sides: FULL_GAME.sides,
    title: "Cube chess",
    text: "Six armies race for points in an 8×8×8 cube. Capture, hold the core, reach the goal.",
    Art: CubeArt,
    friends: "Play with friends",
  },
  {
    rules: "chess",
    sides: "12",
    title: "Chess",
    text: "The game you know, with premoves, hints and a review of every mistake.",
    Art: ChessArt,
    friends: "Play a friend",
  },
];

/** A game and the quick ways into it. Cube chess leads with the first game until that is played. */
export function GameCard({ game, level }: { game: Game; level: number }) {
  const offline = useClient().offline.value;
  const { rules, sides } = game;
  const withFriends = { rules, sides, clock: defaultClock(sides) };
  const withAi = { ...withFriends, level };
  const teaches = rules === FIRST_GAME.rules;
  const newcomer = teaches && !firstGamePlayed.value;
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
        <QuickStart class="button primary large" game={newcomer ? FIRST_GAME : withAi}>
          {newcomer ? <Sprout /> : <Bot />} {newcomer ? "Play your first game" : "Play the AI"}
        </QuickStart>
        <QuickStart class="button large" game={withFriends}>
          <Users /> {offline ? "Hot seat" : game.friends}
        </QuickStart>
        {!offline && (
          <a class="button large" href={`/pair?rules=${rules}`}>
            <Zap /> Quick pairing
          </a>
        )}
      </div>
      {teaches && (
        <p class="other-way muted">
          {newcomer
            ? "First game: three sides, no clock, a gentle AI."
            : "Fewer sides and no clock?"}{" "}
          <QuickStart class="text-button" game={newcomer ? withAi : FIRST_GAME}>
            {newcomer ? "Skip to all six sides" : "Play the short game"}
          </QuickStart>
        </p>
      )}
    </section>
  );
}
