import type { Signal } from "@preact/signals";
import { ChartLine, FilePlus2, Grid2x2Plus, Import, List, Share2, Swords, X } from "lucide-preact";
import { OpeningName } from "../../boards/chess/opening_name.tsx";
import { IconButton } from "../../boards/icon_button.tsx";
import { useDialog } from "../../ui/dialog.tsx";
import { count } from "../../ui/words.ts";
import { localPath } from "../local/local_path.ts";
import { ExportDialog } from "./export_dialog.tsx";
import { occasionOf, playersOf } from "./game_facts.ts";
import type { Importer } from "./importer.ts";
import { blankPage } from "./opening_work.ts";
import type { Workbench } from "./workbench.ts";

export function StudyHeading(props: { bench: Workbench; problem: Signal<string | undefined> }) {
  const { bench, problem } = props;
  const study = bench.study.value;
  const [players, occasion] = [playersOf(study), occasionOf(study)];
  const dismiss = () => {
    problem.value = undefined;
  };
  return (
    <div class="heading">
      <h1>
        Analysis board {study.setup.rules === "chess960" && <span class="pill">Chess960</span>}
      </h1>
      {players && <p class="players">{players}</p>}
      {occasion && <p class="muted">{occasion}</p>}
      <div class="opening">
        <OpeningName setup={study.setup} actions={bench.path.value} />
      </div>
      {problem.value && (
        <div class="form-refusal" role="alert">
          <span>{problem.value}</span>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}

interface Props {
  bench: Workbench;
  importer: Importer;
  address: string;
  onSetUp(): void;
  /** Left out while there is nothing to review. */
  onReview?(): void;
}

/** What can be done with the study as a whole. */
export function StudyActions({ bench, importer, address, onSetUp, onReview }: Props) {
  const sharing = useDialog();
  const { position, outcome } = bench.shown.value;
  const games = importer.games.value.length;
  const buttons = [
    [Import, "Import", () => importer.show("text")],
    [Share2, "Share", sharing.open],
    [Grid2x2Plus, "Set up", onSetUp],
    [FilePlus2, "New", () => bench.open(blankPage(bench.engine))],
    [ChartLine, "Review", onReview],
  ] as const;
  return (
    <div class="study-actions">
      {buttons.map(([Icon, text, onClick]) => (
        <button key={text} type="button" class="button" aria-disabled={!onClick} onClick={onClick}>
          <Icon /> {text}
        </button>
      ))}
      {!outcome && (
        <a class="button" href={localPath({ rules: bench.study.value.setup.rules, position })}>
          <Swords /> Play from here
        </a>
      )}
      {games > 0 && (
        <button type="button" class="button wide" onClick={() => importer.show("games")}>
          <List /> Choose from {count(games, "game")}
        </button>
      )}
      {sharing.shown && <ExportDialog bench={bench} address={address} onClose={sharing.close} />}
    </div>
  );
}
