import { BookOpen, ChevronLeft, ChevronRight, X } from "lucide-preact";
import { OpeningName } from "../../boards/chess/opening_name.tsx";
import { IconButton } from "../../boards/icon_button.tsx";
import { formatClock } from "../../table/clock.ts";
import { useDialog } from "../../ui/dialog.tsx";
import { armyName } from "../../ui/sides.tsx";
import { EncodingChoice } from "./encoding_choice.tsx";
import { occasionOf, playersOf } from "./game_facts.ts";
import { firstStretch } from "./game_tree.ts";
import { ImportProgress } from "./import_progress.tsx";
import type { Importer } from "./importer.ts";
import { nodesOn } from "./move_tree.ts";
import type { OpenStudy } from "./open_study.ts";
import { nameOf } from "./storage/study.ts";
import { StorageWarnings } from "./storage_warnings.tsx";
import { StudiesDialog } from "./studies_dialog.tsx";
import type { Workbench } from "./workbench.ts";

/** Names the study and the game, and leads to the others. */
function StudyBar({ open, importer }: { open: OpenStudy; importer: Importer }) {
  const studies = useDialog();
  const [games, index] = [open.games.value, open.index.value];
  const name = nameOf(open.study.value);
  const step = (to: number) => games[to] && (() => open.showGame(games[to]));
  const place = index < 0 ? "Blank game" : `Game ${index + 1} of ${games.length}`;
  return (
    <div class="study-bar">
      <button
        type="button"
        class="button"
        aria-label={`Studies: ${name}`}
        title="Studies"
        onClick={studies.open}
      >
        <BookOpen /> <span>{name}</span>
      </button>
      <div>
        <IconButton
          icon={ChevronLeft}
          label="Previous game"
          onClick={step((index < 0 ? games.length : index) - 1)}
        />
        <button
          type="button"
          class="button quiet"
          title="List the games"
          onClick={() => importer.show("games")}
        >
          {place}
        </button>
        <IconButton
          icon={ChevronRight}
          label="Next game"
          onClick={index < 0 ? undefined : step(index + 1)}
        />
      </div>
      {studies.shown && <StudiesDialog open={open} onClose={studies.close} />}
    </div>
  );
}

/** What each side had left after its last move that has a time. */
function Clocks({ bench }: { bench: Workbench }) {
  const { root } = bench.game.value;
  if (nodesOn(root, bench.mainLine.value).every(({ clockMs }) => clockMs === undefined))
    return null;
  const moves = nodesOn(root, bench.path.value).slice(1);
  const clockOf = (side: number) => {
    const first = side === bench.start.value.turn ? 0 : 1;
    const own = moves.filter((_, ply) => ply % 2 === first);
    const left = own.findLast(({ clockMs }) => clockMs !== undefined)?.clockMs;
    return `${armyName(side, "chess")} ${left === undefined ? "–" : formatClock(left)}`;
  };
  return (
    <p class="clocks">
      {clockOf(1)} · {clockOf(2)}
    </p>
  );
}

export function StudyHeading({ open, importer }: { open: OpenStudy; importer: Importer }) {
  const bench = open.bench.value;
  const game = bench.game.value;
  const [players, occasion] = [playersOf(game), occasionOf(game)];
  const dismiss = () => {
    open.problem.value = undefined;
  };
  return (
    <div class="heading">
      <h1>
        Analysis board {game.setup.rules === "chess960" && <span class="pill">Chess960</span>}
      </h1>
      <StudyBar open={open} importer={importer} />
      {players && <p class="players">{players}</p>}
      {occasion && <p class="muted">{occasion}</p>}
      <Clocks bench={bench} />
      <div class="opening">
        <OpeningName {...firstStretch(game, bench.path.value)} />
      </div>
      <EncodingChoice importer={importer} study={open.study.value.id} />
      {importer.dialog.value !== "text" && <ImportProgress importer={importer} />}
      <StorageWarnings library={open.library} />
      {open.problem.value && (
        <div class="form-refusal" role="alert">
          <span>{open.problem.value}</span>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
