import "../../ui/workbench.css";
import "../learn/learn.css";
import "./puzzles.css";
import { useMemo } from "preact/hooks";
import { BoardTools } from "../../boards/chess/board_tools.tsx";
import { BoardView } from "../../boards/chess/board_view.ts";
import { ChessBoard } from "../../boards/chess/chess_board.tsx";
import { TypedMove } from "../../boards/typed_move.tsx";
import { useClient } from "../../client.ts";
import { type Engine, loadEngine } from "../../engine/engine.ts";
import type { Family, Puzzle, PuzzleVerdict } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { lazy, useLoaded } from "../../ui/lazy.tsx";
import { Loading, Message } from "../../ui/message.tsx";
import { useOwned } from "../../ui/owned.ts";
import { AwaitingPage } from "../../ui/resource.tsx";
import { count } from "../../ui/words.ts";
import { returning } from "../home/first_game.ts";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { OWN_THEME } from "./address.ts";
import { PuzzleCard } from "./puzzle_card.tsx";
import { Solving } from "./solving.ts";
import { usePuzzle } from "./use_puzzle.ts";

const CubeBoards = lazy(async () => (await import("../../boards/cube/cube_boards.tsx")).CubeBoards);

function ChessPuzzle({ solving }: { solving: Solving }) {
  const view = useMemo(() => new BoardView(), []);
  const flipped = (solving.side === 2) !== view.turned.value;
  return (
    <div class="puzzle-board">
      <ChessBoard snapshot={solving.shown.value} entry={solving.entry} {...{ view, flipped }} />
      <BoardTools view={view}>
        <TypedMove submit={solving.type} placeholder="e4, Nf3, O-O" />
      </BoardTools>
    </div>
  );
}

function PuzzlePage(props: { engine: Engine; puzzle: Puzzle; theme: string | null }) {
  const { engine, puzzle, theme } = props;
  const solving = useOwned(
    () =>
      new Solving(engine, puzzle, (tried) => {
        returning.value = true;
        return callApi<PuzzleVerdict>("POST", `/puzzles/${puzzle.id}/attempt`, tried);
      }),
  );
  useFocusRescue();
  if (!solving) return <Loading />;
  const shown = solving.shown.value;
  return (
    <main class={`workbench learn puzzle of-${puzzle.game}`}>
      <PuzzleCard solving={solving} theme={theme} />
      {puzzle.game === "chess" ? (
        <ChessPuzzle solving={solving} />
      ) : (
        <CubeBoards
          snapshot={shown}
          entry={solving.entry}
          side={solving.side}
          watching={solving.over.value}
          focus={solving.focus.value}
        />
      )}
    </main>
  );
}

function NoneLeft({ game, own }: { game: Family; own: boolean }) {
  const text = own
    ? "Your finished games hold no clearly best move that you missed. Play another, and look again."
    : "You have tried every puzzle of this kind.";
  return (
    <Message title="No puzzle is left" text={text}>
      {own && (
        <a class="button" href={`/ladder?rules=${game === "chess" ? "chess" : "classic"}`}>
          Play the AI
        </a>
      )}
      <a class="button" href="/puzzles">
        Other puzzles
      </a>
    </Message>
  );
}

export function PuzzleScreen({ query }: { query: URLSearchParams }) {
  const { router } = useClient();
  const engine = useLoaded(loadEngine);
  const game = query.get("game") === "chess" ? "chess" : "cube";
  const theme = query.get("theme");
  const found = usePuzzle(query.get("id"), game, theme);
  const { puzzle, searched, failure } = found;
  if (failure?.code === "not-registered") {
    return (
      <Message title="Puzzles are for members" text={failure.message}>
        <a class="button" href={router.withReturn("/login")}>
          Log in or register
        </a>
      </Message>
    );
  }
  if (searched !== undefined) {
    const text = `Looking for moves that you missed. ${count(searched, "game")} done.`;
    return <Message title="Searching your games" text={text} />;
  }
  if (puzzle === null) return <NoneLeft game={game} own={theme === OWN_THEME} />;
  if (!puzzle || !engine) return <AwaitingPage of={found} noun="puzzle" />;
  return <PuzzlePage key={puzzle.id} {...{ engine, puzzle, theme }} />;
}
