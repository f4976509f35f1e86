import { batch, computed, signal } from "@preact/signals";
import type { Engine } from "../../engine/engine.ts";
import { causeOf } from "../../net/api.ts";
import { randomId } from "../../random_id.ts";
import { faultText, type GameTree, gameOf, plainGame, readGame } from "./game_tree.ts";
import { type Path, reach } from "./move_tree.ts";
import type { Library } from "./storage/library.ts";
import {
  covers,
  newStudy,
  type PackedGame,
  packed,
  type Study,
  type StudyGame,
  unpacked,
} from "./storage/study.ts";
import { changedGames, type StudyChange } from "./storage/study_change.ts";
import { Workbench } from "./workbench.ts";

/** A game on the board. It is in its study once it has a record: a blank one has none. */
interface OpenGame {
  id: string;
  bench: Workbench;
  record?: StudyGame;
}

const KEPT_TWICE = "Another tab changed a game at the same time. Its version is the next game.";

/** The study on the analysis board, and the game of it that is shown. Every change is saved. */
export class OpenStudy {
  readonly engine: Engine;
  readonly library: Library;
  readonly games = signal<readonly StudyGame[]>([]);
  /** What the reader should know of the last thing that was opened. */
  readonly problem = signal<string>();

  /** It is in the library only once it has been changed. */
  readonly #opened = signal(newStudy("My study"));
  readonly #shown = signal<OpenGame>();
  /** The games that have been shown, each with its place and its changes to undo. */
  readonly #visited = new Map<string, OpenGame>();
  readonly #stopWatching: () => void;
  #stopSaving: (() => void) | undefined;

  readonly study = computed((): Study => {
    const opened = this.#opened.value;
    return this.library.studies.value.find(({ id }) => id === opened.id) ?? opened;
  });
  readonly bench = computed(() => (this.#shown.value as OpenGame).bench);
  /** Of the shown game in `games`, or -1 while it is new and blank. */
  readonly index = computed(() =>
    this.games.value.findIndex(({ id }) => id === this.#shown.value?.id),
  );

  constructor(engine: Engine, library: Library) {
    this.engine = engine;
    this.library = library;
    this.newGame();
    this.#stopWatching = library.watch((id, keptTwice) => void this.#catchUp(id, keptTwice));
  }

  /** Shows the game that `choose` picks, or else the one last changed. */
  async open(study: Study, choose?: (games: readonly StudyGame[]) => string | undefined) {
    const games = await this.library.games(study.id);
    const chosen = choose?.(games);
    const latest = games.toSorted((a, b) => b.updated - a.updated)[0];
    batch(() => {
      this.#opened.value = study;
      this.games.value = games;
      this.showGame(games.find(({ id }) => id === chosen) ?? latest);
    });
  }

  /** Shows a game of the study; or a new one, if there is none or it cannot be read. */
  showGame(record: StudyGame | undefined, path?: Path): void {
    this.problem.value = undefined;
    try {
      if (record) this.#show(this.#openGame(record, path));
      else this.newGame();
    } catch (error) {
      this.newGame();
      this.problem.value = `That game cannot be read: ${causeOf(error)}.`;
    }
  }

  /** Shows a blank game, which joins the study with its first change. */
  newGame(): void {
    const { tree } = readGame(this.engine, plainGame({}));
    this.#show({ id: randomId(), bench: this.#benchFor(tree) });
  }

  /** Puts games at the end of the study, and shows the first. Resolves once they are stored. */
  add(games: readonly PackedGame[], link?: string): Promise<void> {
    const records = games.map((game, offset) => ({
      ...this.#newRecord(randomId(), offset),
      ...game,
      link,
    }));
    return batch(() => {
      const saved = this.#save({ games: records });
      this.showGame(records[0]);
      return saved;
    });
  }

  removeGame(id: string): Promise<void> {
    const index = this.index.peek();
    return batch(() => {
      const saved = this.#save({ removed: [id] });
      if (id === this.#shown.peek()?.id) this.#showNear(index);
      return saved;
    });
  }

  /** Opens an empty study, which joins the library with its first change. */
  start(study: Study): void {
    batch(() => {
      this.#opened.value = study;
      this.games.value = [];
      this.showGame(undefined);
    });
  }

  rename(name: string): void {
    void this.#save({ renamed: true }, name);
  }

  async deleteStudy(study: Study): Promise<void> {
    const wasOpen = study.id === this.#opened.peek().id;
    if (wasOpen) this.start(newStudy("My study"));
    await this.library.save({ study, deleted: true });
    if (wasOpen) await this.openLatest();
  }

  /** Opens the study that was last changed, if there is any. */
  async openLatest(): Promise<void> {
    const [latest] = this.library.studies.peek();
    if (latest) await this.open(latest);
  }

  dispose(): void {
    this.#stopWatching();
    this.#stopSaving?.();
    this.#shown.peek()?.bench.dispose();
  }

  /** As it was left, unless it has been changed elsewhere since. */
  #openGame(record: StudyGame, path?: Path): OpenGame {
    const visited = this.#visited.get(record.id);
    if (visited?.record && covers(visited.record.version, record.version)) return visited;
    const { tree, faults } = readGame(this.engine, unpacked(record));
    this.problem.value = faultText(faults);
    return { id: record.id, record, bench: this.#benchFor(tree, path) };
  }

  #benchFor(game: GameTree, path: Path = []): Workbench {
    return new Workbench(this.engine, { game, path: reach(game.root, path) });
  }

  #show(game: OpenGame): void {
    this.#stopSaving?.();
    this.#shown.peek()?.bench.dispose();
    this.#visited.set(game.id, game);
    const { bench } = game;
    let saved = bench.game.peek();
    this.#stopSaving = bench.game.subscribe((tree) => {
      if (tree === saved) return;
      saved = tree;
      const before = game.record ?? this.#newRecord(game.id, 0);
      const { page } = this.library;
      const version = { ...before.version, [page]: (before.version[page] ?? 0) + 1 };
      const content = { ...packed(gameOf(tree)), result: bench.result.peek() };
      game.record = { ...before, ...content, version, updated: Date.now() };
      void this.#save({ games: [game.record] });
    });
    this.#shown.value = game;
  }

  #showNear(index: number): void {
    const games = this.games.peek();
    this.showGame(games[Math.min(index, games.length - 1)]);
  }

  /** `offset` counts from the end of the study. */
  #newRecord(id: string, offset: number) {
    const order = Math.floor(this.games.peek().at(-1)?.order ?? 0) + 1 + offset;
    const version: StudyGame["version"] = {};
    return { id, study: this.#opened.peek().id, order, version, updated: Date.now() - offset };
  }

  #save(part: Omit<StudyChange, "study">, name = this.study.peek().name): Promise<void> {
    const games = changedGames(this.games.peek(), { ...part, study: this.study.peek() });
    const study = { ...this.study.peek(), name, size: games.length, updated: Date.now() };
    return batch(() => {
      this.games.value = games;
      return this.library.save({ ...part, study });
    });
  }

  /** Takes up what another tab has stored. */
  async #catchUp(id: string, keptTwice: boolean): Promise<void> {
    if (id !== this.#opened.peek().id) return;
    const games = await this.library.games(id);
    if (id !== this.#opened.peek().id) return;
    if (!this.library.studies.peek().some((study) => study.id === id)) {
      this.start(newStudy("My study"));
      await this.openLatest();
      this.problem.value = "The study that was open has been deleted in another tab.";
      return;
    }
    const [shown, index] = [this.#shown.peek(), this.index.peek()];
    const record = games.find((game) => game.id === shown?.id);
    batch(() => {
      this.games.value = games;
      if (record && !covers(shown?.record?.version ?? {}, record.version)) {
        this.showGame(record, shown?.bench.path.peek());
      } else if (!record && index >= 0) {
        this.#showNear(index);
        this.problem.value = "The game that was open has been removed in another tab.";
      }
      if (keptTwice) this.problem.value = KEPT_TWICE;
    });
  }
}
