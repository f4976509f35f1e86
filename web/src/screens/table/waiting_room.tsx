import "./waiting_room.css";
import { useSignal } from "@preact/signals";
import { Bot } from "lucide-preact";
import { Chat } from "../../chat/chat.tsx";
import { useClient } from "../../client.ts";
import { PlayerLink } from "../../people/player_link.tsx";
import type { Play } from "../../table/play.ts";
import { AiSelect, DEFAULT_AI } from "../../ui/ai_select.tsx";
import { CopyField } from "../../ui/copy_field.tsx";
import { HowToPlay } from "./how_to_play.tsx";
import { WaitingSeat } from "./waiting_seat.tsx";
import { termsText } from "./wording.ts";

/** The one thing that someone without a seat can do to get one, if there is any. */
function WayIn({ play, invited }: { play: Play; invited: boolean }) {
  const { me, router } = useClient();
  const { created, seats } = play.table.value;
  const table = play.id;
  if (created.rated && me.value?.guest) {
    return (
      <a class="button primary large" href={router.withReturn("/register")}>
        Register to play this rated game
      </a>
    );
  }
  if (!invited && seats.every((seat) => seat.occupant || seat.invited)) return null;
  return (
    <div class="row way-in">
      <button
        type="button"
        class="button primary large"
        onClick={() => play.send({ type: "table.sit", table })}
      >
        {invited ? "Accept the challenge" : "Take a seat"}
      </button>
      {invited && (
        <button
          type="button"
          class="button large"
          onClick={() => play.send({ type: "table.decline", table })}
        >
          Decline
        </button>
      )}
    </div>
  );
}

function ReadyButton({ play }: { play: Play }) {
  const seat = play.seat.value;
  if (!seat || !play.table.value.created.ready_check) return null;
  return (
    <button
      type="button"
      class={`button large ${seat.ready ? "" : "primary"}`}
      onClick={() => play.send({ type: "table.ready", table: play.id, ready: !seat.ready })}
    >
      {seat.ready ? "I am not ready after all" : "I am ready"}
    </button>
  );
}

function waitingText(play: Play): string {
  const { created, seats } = play.table.value;
  const missing = seats.filter((seat) => !seat.occupant).length;
  if (missing === 0) return "The game starts when everyone is ready.";
  const ready = created.ready_check ? " and everyone is ready" : "";
  return `Waiting for ${missing} more. The game starts when every seat is taken${ready}.`;
}

export function WaitingRoom({ play }: { play: Play }) {
  const client = useClient();
  const ai = useSignal(DEFAULT_AI);
  const { created, seats } = play.table.value;
  const host = created.host.id === client.account.value;
  const open = seats.filter((seat) => !seat.occupant && !seat.invited);
  const invited = seats.some((seat) => seat.invited && seat.invited.id === client.account.value);
  const maySit = !invited && !(created.rated && client.me.value?.guest);
  const maySeatAi = host && !created.rated && open.length > 0;
  const title = client.rulesTitle(created.rules);

  const table = play.id;
  const seatAi = (side: number) => play.send({ type: "table.seat-ai", table, side, ...ai.value });
  const fill = () => Promise.all(open.map(({ side }) => seatAi(side)));
  const close = async () => {
    if ((await play.send({ type: "table.close", table })).type === "ack") client.router.go("/");
  };
  return (
    <main class="page waiting-room">
      <section class="card gathering">
        <div>
          <h1>{title}</h1>
          <p class="muted">
            {termsText(play)} · {created.listed ? "Listed" : "Private"} · Host:{" "}
            <PlayerLink account={created.host} />{" "}
            {created.rated && <span class="pill waiting">Rated</span>}
          </p>
        </div>
        {!play.seat.value && !host && <WayIn play={play} invited={invited} />}
        {(play.seat.value || host) && open.length > 0 && (
          <CopyField label="Send this link to your friends" noun="link" text={location.href} />
        )}
        <ul class="waiting-seats">
          {seats.map((seat) => (
            <WaitingSeat
              key={seat.side}
              play={play}
              seat={seat}
              maySit={maySit}
              seatAi={maySeatAi ? seatAi : undefined}
            />
          ))}
        </ul>
        <ReadyButton play={play} />
        <p class="muted" role="status">
          {waitingText(play)}
        </p>
        {host && (
          <div class="row host-tools">
            {maySeatAi && (
              <>
                <button type="button" class="button" onClick={fill}>
                  <Bot /> Fill the rest with AI
                </button>
                <AiSelect
                  value={ai.value}
                  engines={client.enginesFor(created.rules)}
                  onChange={(chosen) => {
                    ai.value = chosen;
                  }}
                />
              </>
            )}
            <button type="button" class="button quiet" onClick={close}>
              Close table
            </button>
          </div>
        )}
      </section>
      <aside>
        <Chat id={`table:${table}`} seated={!!play.seat.value} />
        <h2>How to play</h2>
        <HowToPlay play={play} />
      </aside>
    </main>
  );
}
