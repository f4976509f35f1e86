import { useSignal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { isForField } from "../../boards/shortcuts.ts";
import type { PgnGame } from "../../engine/archive.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { count } from "../../ui/words.ts";
import { occasionOf, playersOf, resultText } from "./game_facts.ts";
import { MAX_GAMES } from "./import_text.ts";
import type { Importer } from "./importer.ts";
import { ProfileCard, SiteImport } from "./site_import.tsx";
import { outcomeFor, searchText } from "./site_profile.ts";

const LISTED_GAMES = 200;

/** A paste or a dropped file anywhere on the page is an import. */
function useDrops(importer: Importer): void {
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const paste = (event: ClipboardEvent) => {
      const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
      if (source && !isForField(event)) void importer.read(source);
    };
    const over = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    const drop = (event: DragEvent) => {
      const file = event.dataTransfer?.files[0];
      over(event);
      if (file) void importer.read(file);
    };
    addEventListener("paste", paste, { signal });
    addEventListener("dragover", over, { signal });
    addEventListener("drop", drop, { signal });
    return () => leaving.abort();
  }, [importer]);
}

function TextDialog({ importer }: { importer: Importer }) {
  const picker = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    void importer.read(importer.text.value);
  };
  const pick = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) void importer.read(file);
    // The same file may be chosen again, once it has been mended.
    input.value = "";
  };
  return (
    <Dialog title="Import" onClose={() => importer.show(undefined)}>
      <form class="exchange" onSubmit={submit}>
        <label class="field">
          FEN or PGN
          <textarea
            rows={9}
            spellcheck={false}
            placeholder="1. e4 e5 2. Nf3 Nc6"
            value={importer.text.value}
            onInput={(event) => {
              importer.text.value = event.currentTarget.value;
            }}
          />
        </label>
        <FormRefusal text={importer.refusal.value} />
        <div class="row">
          <button type="submit" class="button primary" aria-disabled={importer.busy.value}>
            Open
          </button>
          <button type="button" class="button" onClick={() => picker.current?.click()}>
            <FileUp /> Choose a file
          </button>
          <input ref={picker} type="file" hidden onChange={(event) => pick(event.currentTarget)} />
        </div>
        <p class="muted">You can also paste, or drop a file, anywhere on the page.</p>
      </form>
      <SiteImport />
    </Dialog>
  );
}

function GameRow({ game, importer }: { game: PgnGame | Error; importer: Importer }) {
  if (game instanceof Error) return <p class="loss sentence">{game.message}</p>;
  const moves = count(Math.ceil(game.line.moves.length / 2), "move");
  const outcome = outcomeFor(game, importer.profile.value);
  return (
    <button type="button" onClick={() => importer.choose(game)}>
      <strong>{playersOf(game) ?? "Unnamed players"}</strong>
      <span class="figure">{resultText(game.result)}</span>
      <span class="muted">{[outcome, occasionOf(game), moves].filter(Boolean).join(" · ")}</span>
    </button>
  );
}

function GamesDialog({ importer }: { importer: Importer }) {
  const search = useSignal("");
  const games = importer.games.value;
  const profile = importer.profile.value;
  const words = search.value.toLowerCase().split(/\s+/);
  const found = [...games.entries()].filter(([, game]) => {
    const text = game instanceof Error ? game.message : searchText(game, profile);
    return words.every((word) => text.toLowerCase().includes(word));
  });
  return (
    <Dialog
      title={`Choose from ${count(games.length, "game")}`}
      onClose={() => importer.show(undefined)}
    >
      <div class="exchange">
        {profile && <ProfileCard profile={profile} />}
        <input
          type="text"
          aria-label="Search the games"
          placeholder={profile ? "Opponent, year, won or lost" : "Player, event or year"}
          onInput={(event) => {
            search.value = event.currentTarget.value;
          }}
        />
        <FormRefusal text={importer.refusal.value} />
        <ol class="game-list">
          {found.slice(0, LISTED_GAMES).map(([index, game]) => (
            <li key={index}>
              <GameRow game={game} importer={importer} />
            </li>
          ))}
        </ol>
        {games.length === MAX_GAMES && <p class="muted">No more than {MAX_GAMES} are read.</p>}
        {found.length === 0 && <p class="muted">No game matches.</p>}
        {found.length > LISTED_GAMES && (
          <p class="muted">{found.length - LISTED_GAMES} more match. Search to narrow them down.</p>
        )}
      </div>
    </Dialog>
  );
}

export function ImportDialogs({ importer }: { importer: Importer }) {
  useDrops(importer);
  if (importer.dialog.value === "text") return <TextDialog importer={importer} />;
  return importer.dialog.value ? <GamesDialog importer={importer} /> : null;
}
