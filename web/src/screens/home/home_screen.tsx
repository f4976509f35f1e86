import "./home.css";
import { useSignal } from "@preact/signals";
import { Bot, Users, Zap } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useClient } from "../../client.ts";
import type { SeatRequest, TimeControl } from "../../net/protocol.gen.ts";
import { ChallengeList } from "../../people/challenges.tsx";
import { AiSelect, DEFAULT_AI } from "../../ui/ai_select.tsx";
import { Panel } from "../../ui/panel.tsx";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { useTitle } from "../../ui/title.ts";
import { DEFAULT_CLOCKS } from "../create/table_form.ts";
import { ChessArt, CubeArt } from "./artwork.tsx";
import { Lobby } from "./lobby.tsx";

interface Game {
  rules: string;
  title: string;
  rivals: number[];
  clock: TimeControl;
  friends: string;
}

const CUBE: Game = {
  rules: "classic",
  title: "Cube chess",
  rivals: [2, 3, 4, 5, 6],
  clock: DEFAULT_CLOCKS.cube,
  friends: "Play with friends",
};

const CHESS: Game = {
  rules: "chess",
  title: "Chess",
  rivals: [2],
  clock: DEFAULT_CLOCKS.chess,
  friends: "Play a friend",
};

function GameCard(props: { game: Game; level: number; text: string; children: ComponentChildren }) {
  const { game, level } = props;
  const client = useClient();
  const open = (others: SeatRequest[]) => {
    const seats: SeatRequest[] = [{ side: 1, occupant: "me" }, ...others];
    void client.quickTable({ rules: game.rules, clock: game.clock, seats });
  };
  const playAi = () => open(game.rivals.map((side) => ({ side, occupant: "ai", level })));
  const disabled = client.creating.value;
  return (
    <section class={`card game-card ${game.rules}`} aria-label={game.title}>
      <div class="art">{props.children}</div>
      <div class="pitch">
        <h2>{game.title}</h2>
        <p class="muted">{props.text}</p>
        <button type="button" class="button primary large" disabled={disabled} onClick={playAi}>
          <Bot /> Play the AI
        </button>
        <button type="button" class="button large" disabled={disabled} onClick={() => open([])}>
          <Users /> {game.friends}
        </button>
        <a class="button large" href={`/pair?rules=${game.rules}`}>
          <Zap /> Quick pairing
        </a>
      </div>
    </section>
  );
}

function MoreGames() {
  const offered = useClient().connection.hello.value?.rules ?? [];
  const others = offered.filter(({ key }) => key !== CUBE.rules && key !== CHESS.rules);
  return (
    <section class="more-games">
      <div class="section-head">
        <h2>More ways to play</h2>
        <a href="/new">Custom table</a>
      </div>
      <ul>
        {others.map((rules) => (
          <li key={rules.id}>
            <a class="card" href={`/new?rules=${encodeURIComponent(rules.key)}`}>
              <strong>{rules.title}</strong>
              <span class="muted">{rulesBlurb(rules)}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function HomeScreen() {
  useTitle("Chess and cube chess");
  const level = useSignal(DEFAULT_AI.level);
  const challenged = useClient().challenges.value.length > 0;
  return (
    <main class="page home">
      <div class="intro">
        <div>
          <h1>Chess, on every side of a cube</h1>
          <p class="muted">No sign-up. Play the AI, get paired, or send friends a link.</p>
        </div>
        <AiSelect
          value={{ level: level.value }}
          onChange={(chosen) => {
            level.value = chosen.level;
          }}
        />
      </div>
      {challenged && (
        <Panel title="Challenges">
          <ChallengeList />
        </Panel>
      )}
      <div class="games">
        <GameCard
          game={CUBE}
          level={level.value}
          text="Six armies start on the six faces of an 8×8×8 cube. Capture and mate for points."
        >
          <CubeArt />
        </GameCard>
        <GameCard game={CHESS} level={level.value} text="Two sides, one board, ten minutes each.">
          <ChessArt />
        </GameCard>
      </div>
      <Lobby />
      <MoreGames />
      <footer class="muted">
        Flat pieces by Cburnett and Rfc1394, adapted by Stefan Haack and recoloured here, under{" "}
        <a href="https://creativecommons.org/licenses/by-sa/3.0/">CC BY-SA 3.0</a>.{" "}
        <a href="/licenses.txt" target="_blank" rel="noopener">
          Software licences
        </a>
      </footer>
    </main>
  );
}
