import { batch, signal } from "@preact/signals";
import { causeOf } from "../../net/api.ts";
import { count } from "../../ui/words.ts";
import { faultText, gameOf, readGame, tagOf } from "./game_tree.ts";
import { decodeFile, gamesIn } from "./import_text.ts";
import type { OpenStudy } from "./open_study.ts";
import { profileIn, type SiteProfile } from "./site_profile.ts";
import { newStudy, type PackedGame, packed, unpacked } from "./storage/study.ts";

function nameFor(source: string | Blob, first: PackedGame, profile?: SiteProfile): string {
  if (profile) return [profile.name, profile.site].filter(Boolean).join(" on ");
  const file = source instanceof File ? source.name.replace(/\.\w+$/, "") : "";
  return file || (tagOf(first, "Event") ?? "Imported games");
}

/** Brings texts and files into studies. What is refused changes nothing, and stays to be mended. */
export class Importer {
  readonly dialog = signal<"text" | "games">();
  readonly text = signal("");
  readonly refusal = signal<string>();
  readonly busy = signal(false);
  /** How far a long import has come. */
  readonly progress = signal<string>();
  /** Whether several games join the open study, as one always does, and make no new one. */
  readonly joining = signal(false);
  /** Why the last import left games out of a study. */
  readonly skipped = signal<{ study: string; causes: string[] }>();
  /** The last import, if it was a file whose encoding is in doubt. */
  readonly guess = signal<{ study: string; file: Blob; encoding: string }>();

  readonly #open: OpenStudy;
  readonly #onImported: () => void;

  constructor(open: OpenStudy, onImported: () => void) {
    this.#open = open;
    this.#onImported = onImported;
  }

  show(dialog: "text" | "games" | undefined): void {
    batch(() => {
      this.refusal.value = undefined;
      this.dialog.value = dialog;
    });
  }

  async read(source: string | Blob, encoding?: string): Promise<void> {
    if (this.busy.peek()) return;
    this.busy.value = true;
    let text = this.text.peek();
    try {
      const read = typeof source === "string" ? undefined : await decodeFile(source, encoding);
      text = read?.text ?? String(source);
      await this.#add(source, text);
      const study = this.#open.study.peek().id;
      this.guess.value = read?.doubtful
        ? { study, file: read.file, encoding: read.encoding }
        : undefined;
      this.text.value = "";
      this.joining.value = false;
      this.#onImported();
    } catch (error) {
      this.text.value = text;
      this.show("text");
      this.refusal.value = causeOf(error);
    }
    this.progress.value = undefined;
    this.busy.value = false;
  }

  async #add(source: string | Blob, text: string): Promise<void> {
    const open = this.#open;
    const read = await gamesIn(text, (games) => {
      this.progress.value = `Importing: ${count(games, "game")} read`;
    });
    const [first, ...rest] = read.filter((game): game is PackedGame => !(game instanceof Error));
    if (!first) return;
    // A FEN or a game file has not been played through yet.
    const { tree, faults } = readGame(open.engine, unpacked(first));
    const profile = profileIn(text);
    const many = read.length > 1 || !!profile;
    if (many && !this.joining.peek())
      open.start(newStudy(nameFor(source, first, profile), profile));
    await open.add([packed(gameOf(tree)), ...rest]);

    const causes = read.filter((game) => game instanceof Error).map(({ message }) => message);
    this.skipped.value = { study: open.study.peek().id, causes };
    open.problem.value =
      causes.length > 0
        ? `${count(causes.length, "game")} could not be read. The list of games says why.`
        : faultText(faults);
    this.show(many ? "games" : undefined);
  }
}
