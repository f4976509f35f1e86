import "./analysis_screen.css";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { BoardView } from "../../boards/chess/board_view.ts";
import { useClient } from "../../client.ts";
import { loadEngine } from "../../engine/engine.ts";
import { useLoaded } from "../../ui/lazy.tsx";
import { Loading } from "../../ui/message.tsx";
import { useTitle } from "../../ui/title.ts";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { analysisPath, readAddress } from "./address.ts";
import { AnalysisBoard } from "./analysis_board.tsx";
import { arrive } from "./arrival.ts";
import { gameOf, isBlank, plainGame, readGame } from "./game_tree.ts";
import { ImportDialogs } from "./import_dialogs.tsx";
import { Importer } from "./importer.ts";
import type { OpenStudy } from "./open_study.ts";
import { SetupBoard } from "./setup_board.tsx";
import { sideOf } from "./site_profile.ts";
import { Library } from "./storage/library.ts";
import { keepPlace, latestPlace, placeOfVisit, visitId } from "./storage/place.ts";
import { draftOfVisit, keepDraft } from "./storage/setup_draft.ts";
import { moveSingleGames } from "./storage/single_game.ts";
import { packed } from "./storage/study.ts";
import { StudySketch } from "./study_sketch.ts";

/** Browsers refuse to change the address as often as a held arrow key would. */
const ADDRESS_MS = 300;

/** It outlives the screen, and so do the changes that it has yet to store. */
const library = new Library();
addEventListener("beforeunload", (event) => {
  if (library.atRisk) event.preventDefault();
});

async function openFor(visit: string, query: URLSearchParams): Promise<OpenStudy> {
  const [engine] = await Promise.all([loadEngine(), library.load()]);
  await moveSingleGames(engine, library);
  const [asked, left, latest] = [readAddress(query), placeOfVisit(visit), latestPlace()];
  return arrive(engine, library, { asked, left, latest });
}

/** Keeps the shown line in the address, and its game and place for this entry of the history. */
function usePlace(open: OpenStudy, visit: string, flipped: boolean): void {
  const { router } = useClient();
  const bench = open.bench.value;
  const place = {
    study: open.study.value.id,
    game: open.games.value[open.index.value]?.id,
    path: bench.path.value,
    address: analysisPath({ ...bench.shownLine.value, flipped }),
  };
  useLayoutEffect(() => {
    keepPlace(place, visit);
    const timer = setTimeout(() => router.replace(place.address), ADDRESS_MS);
    return () => clearTimeout(timer);
  }, Object.values(place));
}

function Analysis(props: { open: OpenStudy; visit: string; query: URLSearchParams }) {
  const { open, visit, query } = props;
  const { engine } = open;
  const bench = open.bench.value;
  const setUpFrom = useSignal(useMemo(() => draftOfVisit(visit), []));
  const setUp = (on: boolean) => {
    setUpFrom.value = on
      ? { rules: bench.game.peek().setup.rules, position: bench.shown.peek().position }
      : undefined;
    keepDraft(visit, setUpFrom.peek());
  };
  const { view, importer } = useMemo(() => {
    const view = new BoardView(new StudySketch(open.bench));
    view.turned.value = query.get("view") === "black";
    return { view, importer: new Importer(open, () => setUp(false)) };
  }, []);
  useEffect(() => () => open.dispose(), []);
  useLayoutEffect(() => {
    const side = sideOf(bench.game.peek(), open.study.peek().profile);
    if (side) view.turned.value = side === "Black";
  }, [bench]);
  usePlace(open, visit, view.turned.value);
  useFocusRescue();

  return (
    <>
      {setUpFrom.value ? (
        <SetupBoard
          {...{ engine, view }}
          start={setUpFrom.value}
          onChange={(draft) => keepDraft(visit, draft)}
          onDone={(setup) => {
            const tree = setup && readGame(engine, plainGame(setup)).tree;
            if (tree && isBlank(tree)) open.newGame();
            else if (tree) void open.add([packed(gameOf(tree))]);
            setUp(false);
          }}
        />
      ) : (
        <AnalysisBoard {...{ open, view, importer }} onSetUp={() => setUp(true)} />
      )}
      <ImportDialogs open={open} importer={importer} />
    </>
  );
}

export function AnalysisScreen({ query }: { query: URLSearchParams }) {
  useTitle("Analysis board");
  const { router } = useClient();
  const visit = useMemo(() => visitId(router.visit.peek().number === 0), []);
  const open = useLoaded(useMemo(() => () => openFor(visit, query), []));
  return open ? <Analysis {...{ open, visit, query }} /> : <Loading />;
}
