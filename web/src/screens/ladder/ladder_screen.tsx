import "./ladder.css";
import { Check, Swords } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Ladder, LadderList, Rung } from "../../net/api.gen.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { RatingFigure } from "../../people/rating.tsx";
import { playerPath } from "../../router.ts";
import { text } from "../../settings/setting.ts";
import { levelName } from "../../ui/ai_select.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Awaiting, useResource } from "../../ui/resource.tsx";
import { count } from "../../ui/words.ts";
import { QuickStart } from "../home/quick_start.tsx";
import { gamesOn, ladderGame } from "./ladder_game.ts";

const lastRules = text("ladder.rules", "classic");

interface Props {
  rules: RulesInfo;
  ladder: Ladder;
}

function RungRow({ rules, ladder, rung }: Props & { rung: Rung }) {
  const { level, rating, games, wins } = rung;
  const record = games > 0 ? `won ${wins} of ${count(games, "game")}` : "not played yet";
  return (
    <li class={level === ladder.next_level ? "next" : ""}>
      <span class={`rank ${wins > 0 ? "beaten" : ""}`}>
        {wins > 0 ? <Check role="img" aria-hidden={false} aria-label="Beaten" /> : level}
      </span>
      <span class="what">
        <strong>
          Level {level} · {levelName(level)}{" "}
          {level === ladder.next_level && <span class="pill waiting">Next</span>}
        </strong>
        <span class="muted">
          {rating} · {record}
        </span>
      </span>
      <QuickStart class="button" game={ladderGame(rules, ladder, level)}>
        Play<span class="visually-hidden"> level {level}</span>
      </QuickStart>
    </li>
  );
}

function Climb({ rules, ladder }: Props) {
  const next = ladder.next_level;
  return (
    <>
      <div class="card panel ladder-standing">
        <p>
          <span class="muted">Your ladder rating</span> <RatingFigure {...ladder} />{" "}
          <a class="muted" href={playerPath(useClient().account.value ?? "")}>
            {count(gamesOn(ladder), "game")}
          </a>
        </p>
        <QuickStart class="button primary large" game={ladderGame(rules, ladder, next)}>
          <Swords /> Your next rival: level {next}
        </QuickStart>
      </div>
      <Panel
        title="Levels"
        text="Any game here against one level counts, from the usual start, without hints or take-backs."
      >
        <ol class="rows rungs">
          {ladder.rungs.toReversed().map((rung) => (
            <RungRow key={rung.level} {...{ rules, ladder, rung }} />
          ))}
        </ol>
      </Panel>
    </>
  );
}

export function LadderScreen({ query }: { query: URLSearchParams }) {
  const { account, connection, router } = useClient();
  const list = useResource<LadderList>(account.value && `/players/${account.value}/ladders`);
  const offered = (list.value?.ladders ?? []).flatMap((ladder) => {
    const rules = connection.hello.value?.rules.find(({ id }) => id === ladder.rules);
    return rules ? [{ rules, ladder }] : [];
  });
  const wanted = query.get("rules") ?? lastRules.peek();
  const shown = offered.find(({ rules }) => rules.key === wanted) ?? offered[0];
  useEffect(() => {
    if (shown) lastRules.value = shown.rules.key;
  }, [shown?.rules.key]);
  return (
    <main class="page narrow">
      <PageHead title="Ladder" text="Climb through the AI’s levels, with a rating for each game.">
        {shown && (
          <select
            aria-label="Game"
            value={shown.rules.key}
            onChange={(event) => router.remember({ rules: event.currentTarget.value })}
          >
            {offered.map(({ rules }) => (
              <option key={rules.id} value={rules.key}>
                {rules.title}
              </option>
            ))}
          </select>
        )}
      </PageHead>
      {shown ? <Climb {...shown} /> : <Awaiting of={list} />}
    </main>
  );
}
