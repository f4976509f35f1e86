import "./analysis_screen.css";
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { BoardView } from "../../boards/chess/board_view.ts";
import { useClient } from "../../client.ts";
import { type Engine, loadEngine } from "../../engine/engine.ts";
import { useLoaded } from "../../ui/lazy.tsx";
import { Loading } from "../../ui/message.tsx";
import { useTitle } from "../../ui/title.ts";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { analysisPath, readAddress } from "./address.ts";
import { AnalysisBoard } from "./analysis_board.tsx";
import { ImportDialogs } from "./import_dialogs.tsx";
import { Importer } from "./importer.ts";
import { blankPage, openWork } from "./opening_work.ts";
import { savedWork, saveWork } from "./saved_work.ts";
import { SetupBoard } from "./setup_board.tsx";
import type { Workbench } from "./workbench.ts";

/** Browsers refuse to change the address as often as a held arrow key would. */
const ADDRESS_MS = 300;

/** Keeps the shown line in the address, and the whole study in the browser. */
function useSaving(bench: Workbench, address: string): void {
  const { router } = useClient();
  const page = { study: bench.study.value, path: bench.path.value };
  useLayoutEffect(() => {
    const save = () => saveWork(page, readAddress(router.url.peek().searchParams));
    save();
    const timer = setTimeout(() => {
      router.replace(address);
      save();
    }, ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [page.study, page.path, address]);
}

function Analysis({ engine, query }: { engine: Engine; query: URLSearchParams }) {
  const settingUp = useSignal(false);
  const problem = useSignal<string>();
  const { bench, view, importer } = useMemo(() => {
    const opened = openWork(engine, readAddress(query), savedWork(engine));
    problem.value = opened.problem;
    const view = new BoardView();
    view.turned.value = query.get("view") === "black";
    const importer = new Importer(opened.bench, (fault, side) => {
      problem.value = fault;
      if (side) view.turned.value = side === "Black";
      settingUp.value = false;
    });
    return { bench: opened.bench, view, importer };
  }, []);
  useEffect(() => () => bench.dispose(), []);

  const address = analysisPath({
    ...bench.study.value.setup,
    actions: bench.line.value,
    at: bench.path.value.length,
    flipped: view.turned.value,
  });
  useSaving(bench, address);
  useFocusRescue();

  const setUp = (on: boolean) => {
    settingUp.value = on;
  };
  return (
    <>
      {settingUp.value ? (
        <SetupBoard
          {...{ engine, view }}
          start={{ rules: bench.study.value.setup.rules, position: bench.shown.value.position }}
          onDone={(setup) => {
            if (setup) bench.open(blankPage(engine, setup));
            setUp(false);
          }}
        />
      ) : (
        <AnalysisBoard
          {...{ bench, view, importer, address, problem }}
          onSetUp={() => setUp(true)}
        />
      )}
      <ImportDialogs importer={importer} />
    </>
  );
}

export function AnalysisScreen({ query }: { query: URLSearchParams }) {
  useTitle("Analysis board");
  const engine = useLoaded(loadEngine);
  return engine ? <Analysis engine={engine} query={query} /> : <Loading />;
}
