import "./study_lists.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { count } from "../../ui/words.ts";
import { EncodingChoice } from "./encoding_choice.tsx";
import { occasionOf, playersOf, resultText } from "./game_facts.ts";
import type { Importer } from "./importer.ts";
import type { OpenStudy } from "./open_study.ts";
import { ProfileCard } from "./site_import.tsx";
import { outcomeFor, searchText } from "./site_profile.ts";
import type { StudyGame } from "./storage/study.ts";

const PAGE = 100;

function GameRow(props: { open: OpenStudy; game: StudyGame; index: number; onChosen(): void }) {
  const { open, game, index } = props;
  const title = playersOf(game) ?? `Game ${index + 1}`;
  const outcome = outcomeFor(game, open.study.value.profile);
  const moves = count(Math.ceil(game.plies / 2), "move");
  const choose = () => {
    open.showGame(game);
    props.onChosen();
  };
  return (
    <li>
      <button
        type="button"
        class="entry"
        aria-current={index === open.index.value}
        onClick={choose}
      >
        <strong>{title}</strong>
        <span class="figure">{resultText(game.result)}</span>
        <span class="muted">{[outcome, occasionOf(game), moves].filter(Boolean).join(" · ")}</span>
      </button>
      <ConfirmButton
        label="Remove"
        question={`Remove ${title}?`}
        onConfirm={() => open.removeGame(game.id)}
      >
        <p>Its moves and comments are deleted for good.</p>
      </ConfirmButton>
    </li>
  );
}

function Skipped({ causes }: { causes: readonly string[] }) {
  if (causes.length === 0) return null;
  return (
    <details class="skipped-games" open={causes.length <= 3}>
      <summary>{count(causes.length, "game")} could not be read</summary>
      {causes.slice(0, PAGE).map((cause) => (
        <p key={cause} class="loss sentence">
          {cause}
        </p>
      ))}
    </details>
  );
}

/** The games of the open study, a page at a time. */
export function GamesDialog({ open, importer }: { open: OpenStudy; importer: Importer }) {
  const search = useSignal("");
  const page = useSignal(Math.max(0, Math.floor(open.index.peek() / PAGE)));
  const list = useRef<HTMLOListElement>(null);
  const games = open.games.value;
  const { id, profile } = open.study.value;
  const skipped = importer.skipped.value;
  const words = search.value.toLowerCase().split(/\s+/);
  const found = [...games.entries()].filter(([, game]) => {
    const text = searchText(game, profile).toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const lastPage = Math.max(0, Math.ceil(found.length / PAGE) - 1);
  const at = Math.min(page.value, lastPage);
  const turnTo = (to: number) => () => {
    page.value = Math.max(0, Math.min(to, lastPage));
  };
  useLayoutEffect(() => {
    // The dialog has no size until its own effect has shown it.
    queueMicrotask(() => {
      list.current?.scrollTo(0, 0);
      list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    });
  }, [at]);
  const close = () => importer.show(undefined);
  return (
    <Dialog title={`Choose from ${count(games.length, "game")}`} onClose={close}>
      <div class="exchange">
        {profile && <ProfileCard profile={profile} />}
        <input
          type="text"
          aria-label="Search the games"
          placeholder={profile ? "Opponent, year, won or lost" : "Player, event or year"}
          onInput={(event) => {
            search.value = event.currentTarget.value;
            page.value = 0;
          }}
        />
        <EncodingChoice importer={importer} study={id} />
        <Skipped causes={skipped?.study === id ? skipped.causes : []} />
        <ol ref={list} class="game-list">
          {found.slice(at * PAGE, (at + 1) * PAGE).map(([index, game]) => (
            <GameRow key={game.id} {...{ open, game, index }} onChosen={close} />
          ))}
        </ol>
        {found.length === 0 && (
          <p class="muted">
            {games.length > 0 ? "No game matches." : "This study has no games yet."}
          </p>
        )}
        {lastPage > 0 && (
          <div class="row pages">
            <button type="button" class="button" aria-disabled={at === 0} onClick={turnTo(at - 1)}>
              Earlier
            </button>
            <span class="muted" role="status">
              {at * PAGE + 1} to {Math.min(found.length, (at + 1) * PAGE)} of {found.length}
            </span>
            <button
              type="button"
              class="button"
              aria-disabled={at === lastPage}
              onClick={turnTo(at + 1)}
            >
              Later
            </button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
