import { Download, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../../boards/icon_button.tsx";
import { singlePress } from "../../../boards/single_press.ts";
import { announce } from "../../../ui/announce.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { FormRefusal } from "../../../ui/form.tsx";
import { saveFile } from "../../../ui/save_file.ts";
import { formatMoment } from "../../../ui/words.ts";
import { solvesCsv } from "./csv.ts";
import { formatSolve, type Solve } from "./solve.ts";
import type { Timer } from "./timer.ts";

const PAGE = 12;
const UNSAVED = "The browser has not stored every time. Download them before you leave.";

function DeleteDialog(props: { timer: Timer; solve: Solve; onClose(): void }) {
  const { timer, solve, onClose } = props;
  const remove = () => {
    timer.log.remove(solve);
    announce(`Deleted ${formatSolve(solve)}`);
    onClose();
  };
  return (
    <Dialog title={`Delete ${formatSolve(solve)}?`} onClose={onClose}>
      <p class="muted">It was timed on {formatMoment(solve.at)}, and cannot be brought back.</p>
      <div class="row">
        <button type="button" class="button" onClick={onClose}>
          Keep
        </button>
        <button type="button" class="button danger" onClick={remove}>
          Delete
        </button>
      </div>
    </Dialog>
  );
}

export function SolvesCard({ timer, solves }: { timer: Timer; solves: Solve[] }) {
  const { rubik, log } = timer;
  const [shown, setShown] = useState(PAGE);
  const [doomed, setDoomed] = useState<Solve>();
  const download = () => saveFile("cube-times.csv", solvesCsv(rubik, log.all.value));
  const row = (solve: Solve, age: number) => {
    const number = solves.length - age;
    return (
      <li key={solve.id}>
        <span class="muted figure">{number}</span>
        <strong class="figure" title={formatMoment(solve.at)}>
          {formatSolve(solve)}
        </strong>
        {(["+2", "DNF"] as const).map((penalty) => (
          <button
            key={penalty}
            type="button"
            class="button quiet"
            aria-label={`${penalty} for solve ${number}`}
            aria-pressed={solve.penalty === penalty}
            onClick={singlePress(() =>
              log.put({ ...solve, penalty: solve.penalty === penalty ? "none" : penalty }),
            )}
          >
            {penalty}
          </button>
        ))}
        <IconButton
          icon={Trash2}
          label={`Delete solve ${number}`}
          onClick={() => setDoomed(solve)}
        />
      </li>
    );
  };
  return (
    <section class="card studio-card timer-solves" aria-label="Solves">
      <header>
        <h2>Solves</h2>
        <button
          type="button"
          class="button quiet"
          title="Download the times of every size"
          disabled={log.all.value.length === 0}
          onClick={singlePress(download)}
        >
          <Download /> CSV
        </button>
      </header>
      <FormRefusal text={log.unsaved.value.length > 0 ? UNSAVED : undefined} />
      {solves.length === 0 ? (
        <p class="muted">No times for this cube yet. They are kept in this browser.</p>
      ) : (
        <ol>{solves.slice(-shown).reverse().map(row)}</ol>
      )}
      {solves.length > shown && (
        <button type="button" class="button" onClick={() => setShown(4 * shown)}>
          Show older solves
        </button>
      )}
      {doomed && <DeleteDialog timer={timer} solve={doomed} onClose={() => setDoomed(undefined)} />}
    </section>
  );
}
