import { ChartLine, FilePlus2, Grid2x2Plus, Import, Share2, Swords, Tags } from "lucide-preact";
import { useDialog } from "../../ui/dialog.tsx";
import { localPath } from "../local/local_path.ts";
import { DetailsDialog } from "./details_dialog.tsx";
import { ExportDialog } from "./export_dialog.tsx";
import type { Importer } from "./importer.ts";
import type { OpenStudy } from "./open_study.ts";

interface Props {
  open: OpenStudy;
  importer: Importer;
  flipped: boolean;
  onSetUp(): void;
  /** Left out while there is nothing to review. */
  onReview?(): void;
}

/** What can be done with the game as a whole, and the ways to another. */
export function StudyActions({ open, importer, flipped, onSetUp, onReview }: Props) {
  const sharing = useDialog();
  const detailing = useDialog();
  const bench = open.bench.value;
  const { position, outcome } = bench.shown.value;
  const buttons = [
    [Import, "Import", () => importer.show("text")],
    [Share2, "Share", sharing.open],
    [Grid2x2Plus, "Set up", onSetUp],
    [FilePlus2, "New game", () => open.showGame(undefined)],
    [Tags, "Details", detailing.open],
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
        <a class="button" href={localPath({ rules: bench.game.value.setup.rules, position })}>
          <Swords /> Play from here
        </a>
      )}
      {sharing.shown && <ExportDialog open={open} flipped={flipped} onClose={sharing.close} />}
      {detailing.shown && <DetailsDialog bench={bench} onClose={detailing.close} />}
    </div>
  );
}
