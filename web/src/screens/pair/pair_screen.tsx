import "./pair.css";
import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { RulesInfo, TimeControl } from "../../net/protocol.gen.ts";
import { RatedChoice } from "../../people/rated_choice.tsx";
import { tablePath } from "../../router.ts";
import { formatTimeControl, MINUTE_MS } from "../../table/clock.ts";
import { FormRefusal } from "../../ui/form.tsx";
import logo from "../../ui/logo.svg";
import { Loading } from "../../ui/message.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { useTitle } from "../../ui/title.ts";
import { count } from "../../ui/words.ts";
import { Countdown } from "../table/countdown.tsx";
import { type SeekRequest, startSeek } from "./seek.ts";

type Preset = [name: string, speed: string, clock: TimeControl];

function bank(minutes: number, increment: number, speed: string): Preset {
  const clock = { initial_ms: minutes * MINUTE_MS, increment_ms: increment * 1000 };
  return [`${minutes} + ${increment}`, speed, clock];
}

function days(amount: number): Preset {
  return [count(amount, "day"), "A move", { days: amount }];
}

/** Few, since only seeks with the same clock meet. */
const PRESETS: Record<RulesInfo["family"], Preset[]> = {
  chess: [
    bank(1, 0, "Bullet"),
    bank(2, 1, "Bullet"),
    bank(3, 2, "Blitz"),
    bank(5, 3, "Blitz"),
    bank(10, 5, "Rapid"),
    bank(15, 10, "Rapid"),
    bank(30, 20, "Classical"),
    days(1),
    days(3),
  ],
  cube: [
    bank(3, 5, "Blitz"),
    bank(5, 10, "Rapid"),
    bank(10, 10, "Rapid"),
    bank(20, 15, "Classical"),
    days(1),
    days(3),
  ],
};

const FILL_AFTER_S = [5, 15, 30, 120, 600];
const DEFAULT_FILL_AFTER_S = 15;

function sharedLineups(rules: RulesInfo): string[] {
  return rules.lineups.map(({ sides }) => sides).filter((sides) => sides.length > 1);
}

function Seeking({ request, onStop }: { request: SeekRequest; onStop(cause?: string): void }) {
  const client = useClient();
  const [fillAt] = useState(() => performance.now() + request.fill_after_s * 1000);
  useEffect(
    () =>
      startSeek(client.connection, request, (end) =>
        "table" in end ? client.router.go(tablePath(end.table)) : onStop(end.cause),
      ),
    [request],
  );
  const terms = [
    client.rulesTitle(request.rules),
    formatTimeControl(request.clock ?? null),
    request.rated ? "Rated" : "Unrated",
  ];
  return (
    <section class="card empty seeking">
      <img src={logo} alt="" width={56} height={56} />
      <h2 aria-live="polite">Looking for opponents…</h2>
      <p>{terms.join(" · ")}</p>
      <p class="muted">
        The AI takes any empty seat in <Countdown to={fillAt} />
        {request.rated && ", and the game is then unrated"}.
      </p>
      <button type="button" class="button large" onClick={() => onStop()}>
        Cancel
      </button>
    </section>
  );
}

interface Terms {
  rules: RulesInfo;
  sides?: string;
  rated: boolean;
  fillAfterS: number;
}

function TermsCard(props: {
  offered: RulesInfo[];
  terms: Terms;
  change(terms: Partial<Terms>): void;
}) {
  const { offered, terms, change } = props;
  const lineups = sharedLineups(terms.rules);
  return (
    <div class="card panel">
      <div class="row">
        <label class="inline-field">
          Game
          <select
            value={terms.rules.id}
            onChange={(event) =>
              change({ rules: offered[event.currentTarget.selectedIndex], sides: undefined })
            }
          >
            {offered.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </label>
        {lineups.length > 1 && (
          <div class="inline-field">
            Players
            <Segmented
              label="Players"
              options={lineups
                .toSorted((a, b) => a.length - b.length)
                .map((sides) => [sides, String(sides.length)])}
              value={terms.sides ?? lineups[0]}
              onChange={(sides) => change({ sides })}
            />
          </div>
        )}
        <label class="inline-field">
          Fill with AI after
          <select
            value={terms.fillAfterS}
            onChange={(event) => change({ fillAfterS: Number(event.currentTarget.value) })}
          >
            {FILL_AFTER_S.map((seconds) => (
              <option key={seconds} value={seconds}>
                {seconds < 60 ? `${seconds} s` : `${seconds / 60} min`}
              </option>
            ))}
          </select>
        </label>
        <RatedChoice checked={terms.rated} onChange={(rated) => change({ rated })} />
      </div>
    </div>
  );
}

function Pairing({ offered, first }: { offered: RulesInfo[]; first: RulesInfo }) {
  const terms = useSignal<Terms>({ rules: first, rated: false, fillAfterS: DEFAULT_FILL_AFTER_S });
  const state = useSignal<{ request?: SeekRequest; cause?: string }>({});
  const { rules, sides, rated, fillAfterS } = terms.value;
  const seek = (clock: TimeControl) => {
    state.value = { request: { rules: rules.id, sides, clock, rated, fill_after_s: fillAfterS } };
  };
  const stop = (cause?: string) => {
    state.value = { cause };
  };
  const change = (fields: Partial<Terms>) => {
    terms.value = { ...terms.value, ...fields };
  };
  if (state.value.request) return <Seeking request={state.value.request} onStop={stop} />;
  return (
    <>
      <TermsCard offered={offered} terms={terms.value} change={change} />
      <FormRefusal text={state.value.cause} />
      <div class="clocks">
        {PRESETS[rules.family].map(([name, speed, clock]) => (
          <button
            key={name}
            type="button"
            class="card"
            title={formatTimeControl(clock)}
            onClick={() => seek(clock)}
          >
            <strong>{name}</strong> <span class="muted">{speed}</span>
          </button>
        ))}
      </div>
    </>
  );
}

export function PairScreen({ rulesKey }: { rulesKey: string | null }) {
  useTitle("Quick pairing");
  const all = useClient().connection.hello.value?.rules ?? [];
  const offered = all.filter((rules) => sharedLineups(rules).length > 0);
  const first = offered.find(({ key }) => key === rulesKey) ?? offered[0];
  if (!first) return <Loading />;
  return (
    <main class="page narrow pair">
      <div class="page-head">
        <div>
          <h1>Quick pairing</h1>
          <p class="muted">
            Pick a clock, in minutes plus seconds a move, to meet players near your rating.
          </p>
        </div>
      </div>
      <Pairing offered={offered} first={first} />
    </main>
  );
}
