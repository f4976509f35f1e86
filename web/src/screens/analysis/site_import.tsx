import "./site_import.css";
import { useSignal } from "@preact/signals";
import { CopyField } from "../../ui/copy_field.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { count } from "../../ui/words.ts";
import type { SiteProfile } from "./site_profile.ts";

const SITES = [
  ["lichess", "Lichess"],
  ["chess.com", "Chess.com"],
] as const;

/** Tells how to fetch a player's games. The page itself talks to no other site. */
export function SiteImport() {
  const site = useSignal<string>("lichess");
  const typed = useSignal("");
  // A pasted link to a profile ends in the name. Nothing else may reach the shell.
  const name = /(?:^|[/@])(\w[\w-]*)\/?$/.exec(typed.value.trim())?.[1] ?? "NAME";
  return (
    <details class="exchange site-import">
      <summary>Games from Lichess or Chess.com</summary>
      <div>
        <p class="muted">
          Run the command below on a computer that has Sixfold. It writes a player's profile and
          latest games to a file; choose that file here.
        </p>
        <Segmented
          label="Site"
          options={SITES}
          value={site.value}
          onChange={(value) => {
            site.value = value;
          }}
        />
        <label class="field">
          Player
          <input
            type="text"
            spellcheck={false}
            autocapitalize="off"
            onInput={(event) => {
              typed.value = event.currentTarget.value;
            }}
          />
        </label>
        <CopyField
          label="Command"
          noun="command"
          text={`sixfold-bridge import ${site.value} ${name}`}
        />
      </div>
    </details>
  );
}

export function ProfileCard({ profile }: { profile: SiteProfile }) {
  const { site, name, title, realName, joined, ratings } = profile;
  const facts = [realName, site, joined && `since ${joined}`];
  return (
    <section class="site-profile" aria-label="Profile">
      <p>
        <strong>{`${title} ${name}`.trim()}</strong>{" "}
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </p>
      <ul>
        {ratings.map(({ kind, rating, games }) => (
          <li key={kind} class="pill">
            {kind} <strong>{rating}</strong> · {count(games, "game")}
          </li>
        ))}
      </ul>
    </section>
  );
}
