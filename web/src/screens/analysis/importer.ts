import { batch, signal } from "@preact/signals";
import type { PgnGame } from "../../engine/archive.ts";
import { causeOf } from "../../net/api.ts";
import { gamesIn, textOfFile } from "./import_text.ts";
import { faultText } from "./opening_work.ts";
import { profileIn, type SiteProfile, sideOf } from "./site_profile.ts";
import { readGame } from "./study.ts";
import type { Workbench } from "./workbench.ts";

/** `side` is that of the player whose games these are, if that is known. */
type Opened = (problem: string | undefined, side?: "White" | "Black") => void;

/** Brings texts and files on to the board. What is refused changes nothing, and stays to be mended. */
export class Importer {
  readonly dialog = signal<"text" | "games">();
  readonly text = signal("");
  readonly refusal = signal<string>();
  readonly busy = signal(false);
  /** The games of the last text that held several. */
  readonly games = signal<readonly (PgnGame | Error)[]>([]);
  /** Whose games those are, if they come from another site. */
  readonly profile = signal<SiteProfile>();

  readonly #bench: Workbench;
  readonly #opened: Opened;

  constructor(bench: Workbench, opened: Opened) {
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
      const profile = profileIn(this.text.peek());
      if (games.length === 1 && only && !(only instanceof Error) && !profile) this.#open(only);
      else this.#offer(games, profile);
      this.text.value = "";
    } catch (error) {
      this.show("text");
      this.refusal.value = causeOf(error);
    }
    this.busy.value = false;
  }

  choose(game: PgnGame): void {
    try {
      this.#open(game, this.profile.peek());
    } catch (error) {
      this.refusal.value = causeOf(error);
    }
  }

  #offer(games: readonly (PgnGame | Error)[], profile: SiteProfile | undefined): void {
    this.games.value = games;
    this.profile.value = profile;
    this.show("games");
  }

  #open(game: PgnGame, profile?: SiteProfile): void {
    const { study, faults } = readGame(this.#bench.engine, game);
    this.#bench.open({ study, path: [] });
    this.show(undefined);
    this.#opened(faultText(faults), sideOf(game, profile));
  }
}
