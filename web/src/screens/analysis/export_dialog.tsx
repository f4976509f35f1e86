import { useSignal } from "@preact/signals";
import { Check, Copy, Download } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { writePgn } from "../../engine/archive.ts";
import { causeOf } from "../../net/api.ts";
import { CopyField } from "../../ui/copy_field.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { saveFile } from "../../ui/save_file.ts";
import { count } from "../../ui/words.ts";
import { analysisPath } from "./address.ts";
import { gameOf, tagOf } from "./game_tree.ts";
import { branchesOn, nodesOn } from "./move_tree.ts";
import type { OpenStudy } from "./open_study.ts";
import { nameOf } from "./storage/study.ts";
import { downloadStudy } from "./study_export.ts";
import type { Workbench } from "./workbench.ts";

/** The result and the clocks are those of the main line, so only a link to that has them. */
function linkTo(bench: Workbench, flipped: boolean): string {
  const [game, line] = [bench.game.value, bench.line.value];
  const tags = game.tags.filter(([name]) => tagOf(game, name));
  const played = branchesOn(game.root, line).length === 0 && {
    result: game.result,
    clocksMs: nodesOn(game.root, line)
      .slice(1)
      .map(({ clockMs }) => clockMs),
  };
  return location.origin + analysisPath({ ...bench.shownLine.value, flipped, tags, ...played });
}

function WholeStudy({ open }: { open: OpenStudy }) {
  const state = useSignal<{ busy?: boolean; failure?: string }>({});
  const download = async () => {
    if (state.peek().busy) return;
    state.value = { busy: true };
    state.value = await downloadStudy(open.study.peek(), open.games.peek()).then(
      () => ({}),
      (error) => ({ failure: causeOf(error) }),
    );
  };
  const { busy, failure } = state.value;
  return (
    <>
      <button type="button" class="button primary" aria-disabled={busy} onClick={download}>
        <Download />{" "}
        {busy
          ? "Writing the PGN…"
          : `Download the study, ${count(open.games.value.length, "game")}`}
      </button>
      <FormRefusal text={failure} />
    </>
  );
}

/** `alone` says that the game is all of its study. */
function Pgn({ bench, name, alone }: { bench: Workbench; name: string; alone: boolean }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const pgn = useSignal<{ text?: string; failure?: string; copied?: boolean }>({});
  useEffect(() => {
    void writePgn({ ...gameOf(bench.game.peek()), result: bench.result.peek() })
      .then(
        (text) => ({ text }),
        (error) => ({ failure: causeOf(error) }),
      )
      .then((written) => {
        pgn.value = written;
      });
  }, []);
  const { text = "", failure, copied } = pgn.value;
  const copy = async () => {
    // Where the clipboard is refused, the text is left selected for the keyboard.
    field.current?.select();
    const done = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    pgn.value = { text, copied: done };
  };
  return (
    <>
      <label class="field">
        PGN of this game
        <textarea ref={field} rows={6} readOnly value={text} />
      </label>
      <FormRefusal text={failure} />
      <div class="row">
        <button type="button" class="button" disabled={!text} onClick={copy}>
          {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy PGN"}
        </button>
        <button
          type="button"
          class="button"
          disabled={!text}
          onClick={() => saveFile(`${name}.pgn`, text)}
        >
          <Download /> {alone ? "Download PGN" : "Download this game"}
        </button>
      </div>
    </>
  );
}

export function ExportDialog(props: { open: OpenStudy; flipped: boolean; onClose(): void }) {
  const { open, flipped } = props;
  const bench = open.bench.value;
  const index = open.index.value;
  const alone = open.games.value.length === (index < 0 ? 0 : 1);
  const name = nameOf(open.study.value) + (alone || index < 0 ? "" : `, game ${index + 1}`);
  return (
    <Dialog title="Share" onClose={props.onClose}>
      <div class="exchange share">
        {!alone && <WholeStudy open={open} />}
        <CopyField label="Link to this line" noun="link" text={linkTo(bench, flipped)} />
        <CopyField label="FEN" noun="FEN" text={bench.shown.value.position} />
        <Pgn {...{ bench, name, alone }} />
      </div>
    </Dialog>
  );
}
