import "../../boards/rubik/stickers.css";
import "./studio.css";
import "./cube_stage.css";
import "./cards.css";
import { useComputed } from "@preact/signals";
import { Paintbrush, RotateCcw } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { loadRubik, type Rubik } from "../../engine/rubik.ts";
import { RubikSolver } from "../../engine/rubik_solver.ts";
import { useLoaded } from "../../ui/lazy.tsx";
import { Loading } from "../../ui/message.tsx";
import { useOwned } from "../../ui/owned.ts";
import { useTitle } from "../../ui/title.ts";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { fitsLink, readLine, writeLine } from "./address.ts";
import { CubeStage } from "./cube_stage.tsx";
import { Draft } from "./editor/draft.ts";
import { FaceEditor } from "./editor/face_editor.tsx";
import { FileButtons } from "./file_buttons.tsx";
import { FormulaCard } from "./formula_card.tsx";
import { keep, kept } from "./kept_text.ts";
import { lineFrom } from "./line.ts";
import { MovesCard } from "./moves_card.tsx";
import { Player } from "./player.tsx";
import { ScrambleCard } from "./scramble_card.tsx";
import { SizeSelect } from "./size_select.tsx";
import { SolveCard } from "./solve_card.tsx";
import { Studio } from "./studio.ts";
import { TurnCard } from "./turn_card.tsx";

/** Playback changes the line too often to store each. */
const KEEP_AFTER_MS = 500;

function resumedStudio(rubik: Rubik): Studio {
  const line = kept("line", (text) => readLine(rubik, text)) ?? lineFrom(rubik.solvedCube(3));
  return new Studio(rubik, line, new RubikSolver());
}

function useKeptLine({ rubik, line }: Studio): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const store = () => {
      clearTimeout(timer);
      const whole = line.peek();
      keep("line", writeLine(rubik, fitsLink(rubik, whole) ? whole : lineFrom(whole.cube)));
    };
    const unsubscribe = line.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(store, KEEP_AFTER_MS);
    });
    addEventListener("pagehide", store);
    return () => {
      unsubscribe();
      removeEventListener("pagehide", store);
      store();
    };
  }, [line]);
}

/** A link is taken out of the address once it is read, so that a reload keeps later work. */
function useLink(studio: Studio): void {
  const { router } = useClient();
  const { hash, pathname } = router.url.value;
  useLayoutEffect(() => {
    if (hash.length <= 1) return;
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
  const size = useComputed(() => studio.cube.size).value;
  const [draft, setDraft] = useState<Draft>();
  const middle = useRef<HTMLDivElement>(null);
  /** On a phone the formula is a screen below the cube. */
  const showCube = () => middle.current?.scrollIntoView({ block: "nearest" });
  useKeptLine(studio);
  useLink(studio);
  useFocusRescue();
  const edit = (opened: Draft) => {
    studio.pause();
    setDraft(opened);
  };
  if (draft) {
    return (
      <FaceEditor
        draft={draft}
        shown={studio.cube}
        onClose={() => setDraft(undefined)}
        onApply={(cube) => studio.replace(lineFrom(cube), "Your cube is in the studio.")}
      />
    );
  }
  return (
    <main class="studio" data-keys-first>
      <header class="studio-head">
        <h1>Rubik studio</h1>
        <SizeSelect rubik={rubik} size={size} onChange={(chosen) => studio.reset(chosen)} />
        <button type="button" class="button" onClick={() => studio.reset(size)}>
          <RotateCcw /> Reset
        </button>
        <button type="button" class="button" onClick={() => edit(Draft.resumed(rubik, size))}>
          <Paintbrush /> Enter a cube
        </button>
        <FileButtons studio={studio} />
      </header>
      <div ref={middle} class="studio-middle">
        <CubeStage studio={studio} />
        <Player studio={studio} />
      </div>
      <div class="studio-side solving">
        <SolveCard studio={studio} onMend={() => edit(new Draft(rubik, studio.cube))} />
        <MovesCard studio={studio} />
      </div>
      <div class="studio-side making">
        <ScrambleCard studio={studio} size={size} />
        <FormulaCard studio={studio} size={size} onPlay={showCube} />
        <TurnCard studio={studio} size={size} />
      </div>
    </main>
  );
}

/** Views, enters and solves a Rubik cube of any size. */
export function StudioScreen() {
  useTitle("Rubik studio");
  const rubik = useLoaded(loadRubik);
  const studio = useOwned(() => rubik && resumedStudio(rubik), [rubik]);
  return studio ? <StudioPage studio={studio} /> : <Loading />;
}
