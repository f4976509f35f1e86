import { batch, signal } from "@preact/signals";
import type { PgnGame } from "../../engine/archive.ts";
import { causeOf } from "../../net/api.ts";
import { gamesIn, textOfFile } from "./import_text.ts";
import { faultText } from "./opening_work.ts";
import { readGame } from "./study.ts";
import type { Workbench } from "./workbench.ts";

/** Brings texts and files on to the board. What is refused changes nothing, and stays to be mended. */
export class Importer {
  readonly dialog = signal<"text" | "games">();
  readonly text = signal("");
  readonly refusal = signal<string>();
  readonly busy = signal(false);
  /** The games of the last text that held several. */
  readonly games = signal<readonly (PgnGame | Error)[]>([]);

  readonly #bench: Workbench;
  readonly #opened: (problem: string | undefined) => void;

  constructor(bench: Workbench, opened: (problem: string | undefined) => void) {
    this.#bench = bench;
    this.#opened = opened;
  }

  show(dialog: "text" | "games" | undefined): void {
    batch(() => {
      this.refusal.value = undefined;
      this.dialog.value = dialog;
    });
  }

  async read(source: string | Blob): Promise<void> {
    this.busy.value = true;
    try {
      this.text.value = typeof source === "string" ? source : await textOfFile(source);
      const games = await gamesIn(this.#bench.engine, this.text.peek());
      const [only] = games;
      if (games.length === 1 && only && !(only instanceof Error)) this.#open(only);
      else this.#offer(games);
      this.text.value = "";
    } catch (error) {
      this.show("text");
      this.refusal.value = causeOf(error);
    }
    this.busy.value = false;
  }

  choose(game: PgnGame): void {
    try {
      this.#open(game);
    } catch (error) {
      this.refusal.value = causeOf(error);
    }
  }

  #offer(games: readonly (PgnGame | Error)[]): void {
    this.games.value = games;
    this.show("games");
  }

  #open(game: PgnGame): void {
    const { study, faults } = readGame(this.#bench.engine, game);
    this.#bench.open({ study, path: [] });
    this.show(undefined);
    this.#opened(faultText(faults));
  }
}
