import { useClient } from "../../client.ts";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { Panel } from "../../ui/panel.tsx";

export function BotAccount({ bot }: { bot: boolean }) {
  const client = useClient();
  if (bot) {
    return (
      <Panel title="Bot account" text="This account is a bot.">
        <p>
          Give its program <code>{location.origin}</code> as the address, and a token that may play
          and chat. While the program runs, it is listed under <a href="/bots">Bots</a>.
        </p>
      </Panel>
    );
  }
  return (
    <Panel
      title="Bot account"
      text="A program that chooses its own moves plays as a bot. Only an account that has never finished a game can become one."
    >
      <div class="row">
        <ConfirmButton
          label="Make this account a bot"
          question="Make this account a bot?"
          onConfirm={() => client.changeSession("POST", "/account/bot")}
        >
          <p class="muted">
            This cannot be undone. A bot is marked wherever it plays, meets people only by
            challenge, and is on no leaderboard.
          </p>
        </ConfirmButton>
      </div>
    </Panel>
  );
}
