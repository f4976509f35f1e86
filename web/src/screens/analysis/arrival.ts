// What the analysis board opens with.

import type { Engine } from "../../engine/engine.ts";
import { causeOf } from "../../net/api.ts";
import { analysisPath, type Line } from "./address.ts";
import { faultText, type GameTree, gameOf, isBlank, plainGame, readGame } from "./game_tree.ts";
import { actionsOf, lineThrough, nodeAt, type Path, reach } from "./move_tree.ts";
import { OpenStudy } from "./open_study.ts";
import type { Library } from "./storage/library.ts";
import type { Place } from "./storage/place.ts";
import { newStudy, packed } from "./storage/study.ts";
import { shownResult } from "./workbench.ts";

/** The study that takes the games of links. One that is renamed takes no more. */
const LINKED = "Opened games";

export interface Arrival {
  /** What the address asks for. */
  asked?: Line;
  /** Where this entry of the history was left, if a reload or Back has led here. */
  left?: Place;
  latest?: Place;
}

function goTo(open: OpenStudy, path: Path): void {
  const bench = open.bench.peek();
  bench.go(reach(bench.game.peek().root, path));
}

/** False if the place is gone, and what is open is only the nearest to it. */
async function resume(open: OpenStudy, place: Place | undefined): Promise<boolean> {
  const study = open.library.studies.peek().find(({ id }) => id === place?.study);
  if (!place || !study) {
    await open.openLatest();
    return false;
  }
  await open.open(study, () => place.game);
  const found = open.games.peek()[open.index.peek()]?.id === place.game;
  if (!place.game) open.newGame();
  else if (found) goTo(open, place.path);
  return found;
}

/** Adds the link's game to those opened before, unless it is among them with its line whole. */
async function follow(open: OpenStudy, asked: Line, tree: GameTree): Promise<void> {
  const line = lineThrough(tree.root, []);
  const { tags, result, clocksMs } = asked;
  const link = analysisPath({ ...tree.setup, actions: actionsOf(line), tags, result, clocksMs });
  const study = open.library.studies.peek().find(({ name }) => name === LINKED);
  await open.open(study ?? newStudy(LINKED), (games) => {
    return games.findLast((game) => game.link === link)?.id;
  });
  const known = open.games.peek()[open.index.peek()]?.link === link;
  if (!known || !nodeAt(open.bench.peek().game.peek().root, line)) {
    await open.add([packed(gameOf({ ...tree, result: shownResult(open.engine, tree) }))], link);
  }
  open.bench.peek().go(line);
  open.bench.peek().seek(Math.min(asked.at ?? line.length, line.length));
}

/** A link opens beside all other work, which it never changes. */
export async function arrive(
  engine: Engine,
  library: Library,
  { asked, left, latest }: Arrival,
): Promise<OpenStudy> {
  const open = new OpenStudy(engine, library);
  if (left || !asked) {
    await resume(open, left ?? latest);
    return open;
  }
  if (latest?.address === analysisPath(asked) && (await resume(open, latest))) return open;
  try {
    const { tree, faults } = readGame(engine, plainGame(asked));
    if (isBlank(tree)) await resume(open, latest && { ...latest, game: undefined });
    else await follow(open, asked, tree);
    open.problem.value = faultText(faults);
  } catch (error) {
    await resume(open, latest);
    open.problem.value = `This link cannot be opened: ${causeOf(error)}.`;
  }
  return open;
}
