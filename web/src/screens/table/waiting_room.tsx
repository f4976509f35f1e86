import "./waiting_room.css";
import { useSignal } from "@preact/signals";
import { Bot, Check, Copy } from "lucide-preact";
import { useRef } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Play } from "../../table/play.ts";
import type { SeatState } from "../../table/table_state.ts";
import { DEFAULT_LEVEL, LevelSelect } from "../../ui/level_select.tsx";
import { occupantName } from "../../ui/sides.tsx";
import { useTitle } from "../../ui/title.ts";
import { HowToPlay } from "./how_to_play.tsx";
import { ArmyMarks } from "./seat_card.tsx";
import { sideName, termsText } from "./wording.ts";

function InviteLink() {
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal(false);
  const copy = async () => {
    field.current?.select();
    // Where the clipboard is refused, the link is left selected for the keyboard.
    copied.value = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
  };
  return (
    <div class="invite">
      <label class="field">
        Send this link to your friends
        <input ref={field} type="text" readOnly value={location.href} />
      </label>
      <button type="button" class="button primary" onClick={copy}>
        {copied.value ? <Check /> : <Copy />} {copied.value ? "Copied" : "Copy link"}
      </button>
    </div>
  );
}

function SeatRow(props: {
  play: Play;
  seat: SeatState;
  host: boolean;
  seatAi(side: number): void;
}) {
  const { play, host } = props;
  const { side, occupant } = props.seat;
  const own = play.seat.value?.side === side;
  const ask = (type: "table.sit" | "table.vacate") => play.send({ type, table: play.id, side });
  return (
    <li class={occupant ? "" : "open"} aria-label={sideName(play, side)}>
      <ArmyMarks play={play} side={side} />
      <strong>{sideName(play, side)}</strong>
      <span class="who">
        {occupantName(occupant)} {own && <span class="pill waiting">You</span>}
      </span>
      {!occupant && (
        <button type="button" class="button" onClick={() => ask("table.sit")}>
          Sit here
        </button>
      )}
      {!occupant && host && (
        <button type="button" class="button" onClick={() => props.seatAi(side)}>
          Add AI
        </button>
      )}
      {occupant && (own || host) && (
        <button type="button" class="button quiet" onClick={() => ask("table.vacate")}>
          {own ? "Leave" : "Remove"}
        </button>
      )}
    </li>
  );
}

export function WaitingRoom({ play }: { play: Play }) {
  const client = useClient();
  const level = useSignal(DEFAULT_LEVEL);
  const { created, seats } = play.table.value;
  const host = created.host.id === client.account.value;
  const open = seats.filter((seat) => !seat.occupant);
  const title = client.rules(created.rules)?.title ?? created.rules;
  useTitle(`Waiting · ${title}`);

  const table = play.id;
  const seatAi = (side: number) =>
    play.send({ type: "table.seat-ai", table, side, level: level.value });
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
            {termsText(play)} · {created.listed ? "Listed" : "Private"} · Host: {created.host.name}
          </p>
        </div>
        {play.seat.value || host ? (
          <InviteLink />
        ) : (
          <button
            type="button"
            class="button primary large"
            onClick={() => play.send({ type: "table.sit", table })}
          >
            Take a seat
          </button>
        )}
        <ul class="waiting-seats">
          {seats.map((seat) => (
            <SeatRow key={seat.side} play={play} seat={seat} host={host} seatAi={seatAi} />
          ))}
        </ul>
        <p class="muted" role="status">
          Waiting for {open.length} more. The game starts when every seat is taken.
        </p>
        {host && (
          <div class="row host-tools">
            <button type="button" class="button" onClick={fill}>
              <Bot /> Fill the rest with AI
            </button>
            <LevelSelect
              value={level.value}
              onChange={(chosen) => {
                level.value = chosen;
              }}
            />
            <button type="button" class="button quiet" onClick={close}>
              Close table
            </button>
          </div>
        )}
      </section>
      <aside>
        <h2>How to play</h2>
        <HowToPlay play={play} />
      </aside>
    </main>
  );
}
