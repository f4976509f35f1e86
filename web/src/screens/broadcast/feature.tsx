import "./feature.css";
import type { ComponentChildren } from "preact";
import { formatChance } from "../../advisor/chances.ts";
import { Captured } from "../../boards/chess/captured.tsx";
import { Searcher } from "../../engine/searcher.ts";
import type { Play } from "../../table/play.ts";
import { Countdown } from "../../ui/countdown.tsx";
import { Failsafe } from "../../ui/failsafe.tsx";
import { Loading } from "../../ui/message.tsx";
import { useOwned } from "../../ui/owned.ts";
import { RaceSummary } from "../table/race_summary.tsx";
import { Progress } from "../table/status_line.tsx";
import { headline } from "../table/wording.ts";
import { CaptionBox } from "./caption_box.tsx";
import { ChanceGraph } from "./chance_graph.tsx";
import { ChanceHistory } from "./chance_history.ts";
import { ChessPlayer } from "./chess_player.tsx";
import type { FollowedTable } from "./followed_table.ts";
import { LargeBoard } from "./large_board.tsx";

interface Props {
  table: FollowedTable;
  heading: ComponentChildren;
  /** Leaves a cube game's past out of the graph, which spares the download of the AI's network. */
  light?: boolean;
}

function Contest({ table, play, light }: Props & { play: Play }) {
  const allowed = table.mayEvaluate.value;
  const whole = !light || play.family === "chess";
  const history = useOwned(() => {
    if (!allowed) return undefined;
    return new ChanceHistory(play, table.feed.chances, whole ? new Searcher() : undefined);
  }, [allowed]);
  const byStep = (allowed && history?.byStep) || [];
  const latest = table.over.value ? undefined : byStep.findLast(Boolean);
  const chance = (side: number) =>
    latest && (
      <span class="chance figure">
        <span class="visually-hidden">Win chance </span>
        {formatChance(latest[side - 1] ?? 0)}
      </span>
    );
  const graph = byStep.filter(Boolean).length > 1 && (
    <ChanceGraph play={play} byStep={byStep.slice(whole ? 0 : byStep.findIndex(Boolean))} />
  );
  if (play.family === "cube") {
    return (
      <>
        <RaceSummary play={play} aside={({ id }) => chance(id)} />
        {graph}
      </>
    );
  }
  const player = (side: number) => (
    <ChessPlayer play={play} side={side}>
      <p class="standing-facts">
        {chance(side)}
        <Captured view={play.live.value.view} side={side} />
      </p>
    </ChessPlayer>
  );
  return (
    <>
      {player(2)}
      {graph}
      {player(1)}
    </>
  );
}

/** The clocks stand still before a first move, so its own time is shown. */
function Turn({ play }: { play: Play }) {
  const { firstMoveMs, receivedAt } = play.table.value;
  if (firstMoveMs === undefined) return headline(play);
  return (
    <>
      <Countdown to={receivedAt + firstMoveMs} /> for {headline(play)}
    </>
  );
}

function Game(props: Props & { play: Play }) {
  const { table, play, heading } = props;
  return (
    <>
      <LargeBoard play={play} />
      <div class={`feature-panel of-${play.family}`}>
        <header>
          {heading}
          {play.family === "cube" ? (
            <Progress play={play} />
          ) : (
            <p class="race-progress">Move {play.live.value.view.round}</p>
          )}
          <p class="whose-turn">{table.over.value ? "Game over" : <Turn play={play} />}</p>
        </header>
        <Contest {...props} />
      </div>
      <CaptionBox play={play} />
    </>
  );
}

function failure(cause: string) {
  return <p class="empty muted sentence">{cause}</p>;
}

/** One game, large: the board, the players, their chances and the captions. It is sized by its font. */
export function Feature(props: Props) {
  const { id, feed } = props.table;
  const play = props.table.play.value;
  const refusal = feed.refusal.value;
  const game = play ? <Game {...props} play={play} /> : <Loading />;
  return (
    <div class="feature" data-table={id}>
      <Failsafe key={id} fallback={failure}>
        {refusal ? failure(refusal.message) : game}
      </Failsafe>
    </div>
  );
}
