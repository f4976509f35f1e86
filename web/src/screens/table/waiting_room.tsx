import "./waiting_room.css";
import { useSignal } from "@preact/signals";
import { Bot } from "lucide-preact";
import { Chat } from "../../chat/chat.tsx";
import { useClient } from "../../client.ts";
import { invitedAsAlly } from "../../people/invitation.ts";
import { PlayerLink } from "../../people/player_link.tsx";
import { tablePath } from "../../router.ts";
import type { Play } from "../../table/play.ts";
import type { SeatState } from "../../table/table.ts";
import { AiSelect, DEFAULT_AI } from "../../ui/ai_select.tsx";
import { CopyField } from "../../ui/copy_field.tsx";
import { teamOf, teamsName } from "../../ui/lineups.ts";
import { SeatList } from "../../ui/seat_list.tsx";
import { occupantName } from "../../ui/sides.tsx";
import { HowToPlay } from "./how_to_play.tsx";
import { WaitingSeat } from "./waiting_seat.tsx";
import { termsText } from "./wording.ts";

function isOpen({ occupant, invited }: SeatState): boolean {
  return !occupant && !invited;
}

/** A link for the open seats of our team, and one for the other open seats. */
function Links({ play }: { play: Play }) {
  const { created, seats } = play.table.value;
  const team = teamOf(created.sides, play.seat.value?.side);
  const open = seats.filter(isOpen);
  const allied = open.filter(({ side }) => team.includes(side)).length;
  const link = location.origin + tablePath(play.id);
  const label = allied > 0 ? "Send this one to anyone else" : "Send this link to your friends";
  return (
    <>
      {allied > 0 && (
        <CopyField
          label={`Send this link to your ${allied > 1 ? "allies" : "ally"}`}
          noun="team link"
          text={`${link}?team=${team[0]}`}
        />
      )}
      {open.length > allied && <CopyField label={label} noun="link" text={link} />}
    </>
  );
}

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
  if (!invited && !seats.some(isOpen)) return null;
  const linked = teamOf(created.sides, Number(router.url.value.searchParams.get("team")));
  const team =
    invited || linked.length < 2 ? [] : seats.filter(({ side }) => linked.includes(side));
  const side = team.find(isOpen)?.side;
  const friend = team.find(({ occupant }) => occupant?.kind === "person")?.occupant;
  let way = "Take a seat";
  if (side) way = friend ? `Join ${occupantName(friend)}’s team` : "Join the team";
  if (invited) {
    const ally = invitedAsAlly({ sides: created.sides, seats }, created.host.id, me.value?.id);
    way = ally ? `Join ${created.host.name}’s team` : "Accept the challenge";
  }
  return (
    <div class="row way-in">
      {team.length > 0 && !side && <p class="muted">The team that your link names is full.</p>}
      <button
        type="button"
        class="button primary large"
        onClick={() => play.send({ type: "table.sit", table, side })}
      >
        {way}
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
  const open = seats.filter(isOpen);
  const invited = seats.some((seat) => seat.invited && seat.invited.id === client.account.value);
  const maySit = !invited && !(created.rated && client.me.value?.guest);
  const maySeatAi = host && !created.rated && open.length > 0;
  const title = client.rulesTitle(created.rules);
  const teams = teamsName(created.sides);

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
            {teams && `${teams} · `}
            {termsText(play)} · {created.listed ? "Listed" : "Private"} · Host:{" "}
            <PlayerLink account={created.host} />{" "}
            {created.rated && <span class="pill waiting">Rated</span>}
          </p>
        </div>
        {!play.seat.value && !host && <WayIn play={play} invited={invited} />}
        {(play.seat.value || host) && <Links play={play} />}
        <SeatList class="waiting-seats" lineup={created.sides} own={play.seat.value?.side}>
          {(side) => (
            <WaitingSeat
              key={side}
              play={play}
              side={side}
              maySit={maySit}
              seatAi={maySeatAi ? seatAi : undefined}
            />
          )}
        </SeatList>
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
