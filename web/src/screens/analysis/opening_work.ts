import type { Engine } from "../../engine/engine.ts";
import { causeOf } from "../../net/api.ts";
import { analysisPath, type Line } from "./address.ts";
import { lineThrough } from "./move_tree.ts";
import type { SavedWork } from "./saved_work.ts";
import { plainGame, readGame } from "./study.ts";
import { type Page, Workbench } from "./workbench.ts";

/** What to tell of moves that a study had to leave out. */
export function faultText([first, ...more]: readonly string[]): string | undefined {
  const others = more.length > 0 ? ` So were ${more.length} more.` : "";
  return first && `A line was cut short: ${first}.${others}`;
}

export function blankPage(engine: Engine, line: Line = {}): Page {
  return { study: readGame(engine, plainGame(line)).study, path: [] };
}

/**
 * The board as an address asks for it. Saved work comes back whole if the address is its own or
 * names nothing; otherwise it waits behind Undo.
 */
export function openWork(
  engine: Engine,
  asked: Line | undefined,
  saved: readonly SavedWork[],
): { bench: Workbench; problem?: string } {
  const own = saved.find(({ address }) => !asked || address === analysisPath(asked));
  const earlier = (own ?? saved[0])?.page;
  const resumed = () => new Workbench(engine, earlier ?? blankPage(engine));
  if (own || !asked) return { bench: resumed() };
  try {
    const { study, faults } = readGame(engine, plainGame(asked));
    const page = { study, path: lineThrough(study.root, []).slice(0, asked.at) };
    const bench = earlier ? resumed() : new Workbench(engine, page);
    if (earlier) bench.open(page);
    return { bench, problem: faultText(faults) };
  } catch (error) {
    return { bench: resumed(), problem: `This link cannot be opened: ${causeOf(error)}.` };
  }
}
