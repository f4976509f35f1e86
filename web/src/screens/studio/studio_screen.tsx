import "../../boards/rubik/stickers.css";
import "./studio.css";
import "./cube_stage.css";
import "./cards.css";
import { useComputed } from "@preact/signals";
import { Paintbrush, RotateCcw, Timer } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { singlePress } from "../../boards/single_press.ts";
import { useClient } from "../../client.ts";
import { loadRubik } from "../../engine/rubik.ts";
import { RubikSolver } from "../../engine/rubik_solver.ts";
import { useLoaded } from "../../ui/lazy.tsx";
import { Loading } from "../../ui/message.tsx";
import { useOwned } from "../../ui/owned.ts";
import { useTitle } from "../../ui/title.ts";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { readLine } from "./address.ts";
import { CubeStage } from "./cube_stage.tsx";
import { Draft } from "./editor/draft.ts";
import { FaceEditor } from "./editor/face_editor.tsx";
import { keepPlace } from "./editor/kept_draft.ts";
import { FileButtons } from "./file_buttons.tsx";
import { FormulaCard } from "./formula_card.tsx";
import { keepStudio, resumedStudio } from "./kept_studio.ts";
import { lineFrom } from "./line.ts";
import { MovesCard } from "./moves_card.tsx";
import { Player } from "./player.tsx";
import { ScrambleCard } from "./scramble_card.tsx";
import { SizeSelect } from "./size_select.tsx";
import { SolveCard } from "./solve_card.tsx";
import type { Studio } from "./studio.ts";
import { TimerPage } from "./timer/timer_page.tsx";
import { TurnCard } from "./turn_card.tsx";

/** A change of the hash leaves the studio mounted, with its work, and Back returns to it. */
const TIMER_HASH = "#timer";

function useKeptWork(studio: Studio): void {
  useLayoutEffect(() => {
    const { flush, stop } = keepStudio(studio);
    addEventListener("pagehide", flush);
    return () => {
      stop();
      removeEventListener("pagehide", flush);
      flush();
    };
  }, [studio]);
}

/** A link is taken out of the address once it is read, so that a reload keeps later work. */
function useLink(studio: Studio, closeEditor: () => void): void {
  const { router } = useClient();
  const { hash, pathname } = router.url.value;
  useLayoutEffect(() => {
    if (hash === TIMER_HASH) studio.pause();
    if (hash.length <= 1 || hash === TIMER_HASH) return;
    closeEditor();
    try {
      studio.replace(readLine(studio.rubik, hash.slice(1)), "Opened the link.");
      router.replace(pathname);
    } catch (error) {
      studio.refuse("The link was not opened", error);
    }
  }, [hash]);
}

function StudioPage({ studio }: { studio: Studio }) {
  const { rubik } = studio;
  const { router } = useClient();
  const size = useComputed(() => studio.cube.size).value;
  const [draft, setDraft] = useState(() => Draft.leftOpen(rubik));
  const edit = (opened?: Draft) => {
    studio.pause();
    keepPlace({ open: !!opened });
    setDraft(opened);
  };
  const mend = () => {
    const opened = Draft.resumed(rubik, size);
    opened.copy(studio.cube);
    edit(opened);
  };
  const resize = (chosen: number) => {
    studio.reset(chosen);
    keepPlace({ size: chosen, cursor: undefined });
  };
  useKeptWork(studio);
  useLink(studio, edit);
  useFocusRescue();
  if (router.url.value.hash === TIMER_HASH) return <TimerPage rubik={rubik} size={size} />;
  if (draft) {
    return (
      <FaceEditor
        draft={draft}
        shown={studio.cube}
        onClose={() => edit()}
        onApply={(cube) => studio.replace(lineFrom(cube), "Your cube is in the studio.")}
      />
    );
  }
  return (
    <main class="studio" data-keys-first>
      <header class="studio-head">
        <h1>Rubik studio</h1>
        <SizeSelect rubik={rubik} size={size} onChange={resize} />
        <button type="button" class="button" onClick={() => studio.reset(size)}>
          <RotateCcw /> Reset
        </button>
        <button
          type="button"
          class="button"
          onClick={singlePress(() => edit(Draft.resumed(rubik, size)))}
        >
          <Paintbrush /> Enter a cube
        </button>
        <a class="button studio-to-timer" href={TIMER_HASH}>
          <Timer /> Timer
        </a>
        <FileButtons studio={studio} />
      </header>
      <div class="studio-middle">
        <CubeStage studio={studio} />
        <Player studio={studio} />
      </div>
      <div class="studio-side solving">
        <SolveCard studio={studio} onMend={mend} />
        <MovesCard studio={studio} />
      </div>
      <div class="studio-side making">
        <ScrambleCard studio={studio} size={size} />
        <TurnCard studio={studio} size={size} />
        <FormulaCard studio={studio} size={size} />
      </div>
    </main>
  );
}

/** Views, enters and solves a Rubik cube of any size. */
export function StudioScreen() {
  useTitle("Rubik studio");
  const rubik = useLoaded(loadRubik);
  const studio = useOwned(() => rubik && resumedStudio(rubik, () => new RubikSolver()), [rubik]);
  return studio ? <StudioPage studio={studio} /> : <Loading />;
}
