import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { adviceArrows } from "../../advisor/advice_arrows.ts";
import { EvaluationBar } from "../../advisor/evaluation_bar.tsx";
import { useGameReview } from "../../advisor/game_review.ts";
import { betterArrow, marksOf } from "../../advisor/judgements.ts";
import { useLiveSearch } from "../../advisor/live_search.ts";
import { ReviewCard } from "../../advisor/review_card.tsx";
import { showArrows } from "../../advisor/search_settings.tsx";
import { BoardTools } from "../../boards/chess/board_tools.tsx";
import type { BoardView } from "../../boards/chess/board_view.ts";
import { ChessBoard } from "../../boards/chess/chess_board.tsx";
import { TypedMove } from "../../boards/typed_move.tsx";
import { useMoveSounds } from "../../sound/table_sounds.ts";
import { announce } from "../../ui/announce.tsx";
import { armyName } from "../../ui/sides.tsx";
import { ReplayButtons, useReplayKeys } from "../table/replay_controls.tsx";
import { EngineCard, engineOn } from "./engine_card.tsx";
import type { Importer } from "./importer.ts";
import { branchesOn } from "./move_tree.ts";
import { StudyActions, StudyHeading } from "./study_card.tsx";
import { TreeTools } from "./tree_tools.tsx";
import { TreeView } from "./tree_view.tsx";
import type { Workbench } from "./workbench.ts";

interface Props {
  bench: Workbench;
  view: BoardView;
  importer: Importer;
  address: string;
  problem: Signal<string | undefined>;
  onSetUp(): void;
}

/** A review of the main line, on request. It ends when that line changes. */
function useStudyReview(bench: Workbench) {
  const { setup, root } = bench.study.value;
  const mainLine = bench.mainLine.value;
  const key = JSON.stringify([setup, mainLine]);
  const reviewed = useSignal<string>();
  const open = reviewed.value === key;
  const review = useGameReview(setup, open ? mainLine : undefined);
  const marks = useMemo(() => marksOf(review.verdicts), [review.verdicts]);
  const toggle = () => {
    reviewed.value = open ? undefined : key;
  };
  const path = bench.path.value;
  const [branch] = branchesOn(root, path);
  const card = open && (
    <ReviewCard
      review={review}
      moves={bench.record.value}
      at={branch ?? path.length}
      onSeek={(steps) => bench.go(mainLine.slice(0, steps))}
      onClose={toggle}
    />
  );
  const step = branch === undefined ? path.length : -1;
  return {
    card,
    marks,
    mark: marks.get(step),
    arrows: betterArrow(review.verdicts, step),
    toggle: mainLine.length > 0 ? toggle : undefined,
  };
}

/** Says each move that the board comes to. */
function useAnnouncements(bench: Workbench): void {
  const { notation } = bench.node.value;
  const { position, turn } = bench.shown.value;
  useEffect(() => {
    const toMove = `${armyName(turn, "chess")} to move`;
    announce(notation ? `${armyName(3 - turn, "chess")}: ${notation}` : `The start, ${toMove}`);
  }, [position]);
}

/** "1. e4 e5 2.Nf3" as its three moves. */
function movesIn(text: string): string[] {
  return text.split(/\s+|\b\d+[.…]+/).filter((word) => word && word !== "e.p.");
}

export function AnalysisBoard({ bench, view, problem, ...actions }: Props) {
  const at = bench.shown.value;
  const path = bench.path.value;
  const flipped = view.turned.value;
  const subject = { setup: bench.study.value.setup, actions: path, at };
  const search = useLiveSearch(subject, engineOn.value);
  const review = useStudyReview(bench);
  const seekable = {
    at: path.length,
    total: bench.line.value.length,
    onSeek: (steps: number) => bench.seek(steps),
  };
  useReplayKeys(seekable);
  useMoveSounds(at);
  useAnnouncements(bench);
  const { analysis } = search;
  return (
    <main class="analysis">
      <StudyHeading bench={bench} problem={problem} />
      <div class="board-area">
        {engineOn.value && <EvaluationBar {...{ at, analysis, flipped }} />}
        <ChessBoard
          {...{ view, flipped }}
          snapshot={at}
          entry={bench.entry}
          advice={showArrows.value ? [...review.arrows, ...adviceArrows(analysis)] : []}
          mark={review.mark}
        />
      </div>
      <div class="side">
        <EngineCard bench={bench} search={search} />
        <div class="card tree-card">
          <TreeTools bench={bench} />
          <TreeView bench={bench} marks={review.marks} />
          <ReplayButtons {...seekable} />
        </div>
        <BoardTools view={view} attacks>
          <TypedMove submit={(text) => bench.play(movesIn(text))} placeholder="e4, Nf3, O-O" />
        </BoardTools>
      </div>
      <div class="aside">
        <StudyActions bench={bench} {...actions} onReview={review.toggle} />
        {review.card}
      </div>
    </main>
  );
}
