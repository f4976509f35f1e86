import "./pair.css";
import { useSignal } from "@preact/signals";
import { useClient } from "../../client.ts";
import { focusContent } from "../../frame/arrival.ts";
import type { RulesInfo, TimeControl } from "../../net/protocol.gen.ts";
import { RatedChoice } from "../../people/rated_choice.tsx";
import { formatTimeControl } from "../../table/clock.ts";
import { FormRefusal } from "../../ui/form.tsx";
import { Loading } from "../../ui/message.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { PRESETS } from "./presets.ts";
import type { SeekRequest } from "./seek.ts";
import { Seeking } from "./seeking.tsx";
import { FILL_AFTER_S, readTerms, sharedLineups, type Terms, writeTerms } from "./terms.ts";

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

function Pairing({ offered, terms }: { offered: RulesInfo[]; terms: Terms }) {
  const { router } = useClient();
  const state = useSignal<{ request?: SeekRequest; cause?: string }>({});
  const { rules, sides, rated, fillAfterS } = terms;
  const seek = (clock: TimeControl) => {
    state.value = { request: { rules: rules.id, sides, clock, rated, fill_after_s: fillAfterS } };
  };
  const stop = (cause?: string) => {
    state.value = { cause };
    focusContent();
  };
  const change = (fields: Partial<Terms>) => router.remember(writeTerms({ ...terms, ...fields }));
  if (state.value.request) return <Seeking request={state.value.request} onStop={stop} />;
  return (
    <>
      <TermsCard offered={offered} terms={terms} change={change} />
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

export function PairScreen({ query }: { query: URLSearchParams }) {
  const { connection, me } = useClient();
  const all = connection.hello.value?.rules ?? [];
  const offered = all.filter((rules) => sharedLineups(rules).length > 0);
  const terms = readTerms(query, offered);
  if (!terms) return <Loading />;
  return (
    <main class="page narrow pair">
      <PageHead
        title="Quick pairing"
        text="Pick a clock, in minutes plus seconds a move, to meet players near your rating."
      />
      <Pairing offered={offered} terms={{ ...terms, rated: terms.rated && !me.value?.guest }} />
      <p class="muted elsewhere">
        Or <a href="/lobby?show=open">take an open seat</a>, or{" "}
        <a href="/new">set up your own table</a>.
      </p>
    </main>
  );
}
