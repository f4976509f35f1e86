// Studies in IndexedDB. Each game is a record of its own, so that an edit writes little, and tabs
// that edit different games never meet.

import { committed, settled } from "../../../engine/indexed_db.ts";
import { randomId } from "../../../random_id.ts";
import { covers, type Study, type StudyGame } from "./study.ts";
import { changedStudy, type StudyChange } from "./study_change.ts";

type Work<Value> = (studies: IDBObjectStore, games: IDBObjectStore) => Promise<Value>;

/** A connection for each transaction, since browsers close those that lie idle. */
async function transact<Value>(mode: IDBTransactionMode, work: Work<Value>): Promise<Value> {
  const request = indexedDB.open("sixfold.studies", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("studies", { keyPath: "id" });
    request.result.createObjectStore("games", { keyPath: "id" }).createIndex("study", "study");
  };
  const database = await settled(request);
  const transaction = database.transaction(["studies", "games"], mode);
  database.close();
  const done = work(transaction.objectStore("studies"), transaction.objectStore("games"));
  const [value] = await Promise.all([done, committed(transaction)]).catch((error) => {
    throw transaction.error ?? error;
  });
  return value;
}

export function readStudies(): Promise<Study[]> {
  return transact("readonly", (studies) => settled(studies.getAll()));
}

export function readGames(study: string): Promise<StudyGame[]> {
  return transact("readonly", (_, games) => settled(games.index("study").getAll(study)));
}

/** True if another tab had changed the game meanwhile. Its version is then kept as the next game. */
async function putGame(games: IDBObjectStore, game: StudyGame): Promise<boolean> {
  const stored: StudyGame | undefined = await settled(games.get(game.id));
  if (stored && covers(stored.version, game.version)) return false;
  games.put(game);
  if (!stored || covers(game.version, stored.version)) return false;
  games.put({ ...stored, id: randomId(), order: stored.order + 0.5 });
  return true;
}

/** Stores all of a change or none. Resolves with whether a game had to be kept twice. */
export function writeChange(change: StudyChange): Promise<boolean> {
  const { id } = change.study;
  return transact("readwrite", async (studies, games) => {
    const study = changedStudy(await settled(studies.get(id)), change);
    const removed = study ? change.removed : await settled(games.index("study").getAllKeys(id));
    for (const game of removed ?? []) games.delete(game);
    const clashes = await Promise.all((change.games ?? []).map((game) => putGame(games, game)));
    if (study) studies.put({ ...study, size: await settled(games.index("study").count(id)) });
    else studies.delete(id);
    return clashes.includes(true);
  });
}
