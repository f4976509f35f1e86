import "./bots.css";
import { Swords } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { BotList, OnlineBot } from "../../net/api.gen.ts";
import { PlayerLink } from "../../people/player_link.tsx";
import { challengePath } from "../../router.ts";
import { PageHead } from "../../ui/page_head.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Rows, useResource } from "../../ui/resource.tsx";
import { count } from "../../ui/words.ts";

const REFRESH_MS = 5000;

function BotRow({ account, playing }: OnlineBot) {
  const own = account.id === useClient().account.value;
  return (
    <li>
      <span class="what">
        <span>
          <PlayerLink account={account} />
        </span>
        <span class="muted">{playing > 0 ? `Playing ${count(playing, "game")}` : "Free"}</span>
      </span>
      {!own && (
        <a
          class="button primary"
          href={challengePath(account.id)}
          aria-label={`Challenge ${account.name}`}
        >
          <Swords /> Challenge
        </a>
      )}
    </li>
  );
}

export function BotsScreen() {
  const after = useClient().router.url.value.searchParams.get("after");
  const list = useResource<BotList>(after ? `/bots?${new URLSearchParams({ after })}` : "/bots");
  useEffect(() => {
    const timer = setInterval(() => document.hidden || list.reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <main class="page narrow">
      <PageHead title="Bots" text="Programs that people run, each with an account of its own." />
      <Panel title="Online now" text="A bot may decline rules or clocks that it does not play.">
        <Rows of={list} empty="No bot is online.">
          {({ bots }) => bots.map((bot) => <BotRow key={bot.account.id} {...bot} />)}
        </Rows>
        {list.value?.next && (
          <a class="button" href={`/bots?after=${list.value.next}`}>
            Next page
          </a>
        )}
      </Panel>
      <Panel
        title="Run your own"
        text="This server speaks Lichess's Bot API, for chess and for cube chess."
      >
        <ol class="bot-steps">
          <li>Register a new account for the bot.</li>
          <li>
            On <a href="/account">its account page</a>, make it a bot and make a token.
          </li>
          <li>
            Give your program the token, and <code>{location.origin}</code> as the address.
          </li>
        </ol>
      </Panel>
    </main>
  );
}
