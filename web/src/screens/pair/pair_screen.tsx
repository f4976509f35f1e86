import "./pair.css";
import { useSignal } from "@preact/signals";
import { useClient } from "../../client.ts";
import { focusContent } from "../../frame/arrival.ts";
import type { Party, RulesInfo, TimeControl } from "../../net/protocol.gen.ts";
import { RatedChoice } from "../../people/rated_choice.tsx";
import { randomId } from "../../random_id.ts";
import { formatTimeControl } from "../../table/clock.ts";
import { defaultClock } from "../../table/default_clock.ts";
import { FormRefusal } from "../../ui/form.tsx";
import { LineupChoice } from "../../ui/lineup_choice.tsx";
import { Loading } from "../../ui/message.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { RulesNotOffered } from "../create/rules_not_offered.tsx";
import { type Invitation, readInvitation, writeInvitation } from "./party.ts";
import { PartyInvitation } from "./party_invitation.tsx";
import { crowdMinutes, type Preset, presetsFor } from "./presets.ts";
import type { SeekRequest } from "./seek.ts";
import { Seeking } from "./seeking.tsx";
import {
  FILL_AFTER_S,
  formatWait,
  lineupOf,
  mostFriends,
  readTerms,
  sharedLineups,
  type Terms,
  writeTerms,
} from "./terms.ts";

const PARTY_SIZES = [
  [0, "Alone"],
  [1, "With a friend"],
  [2, "With two"],
] as const;

function TermsCard(props: {
  offered: RulesInfo[];
  terms: Terms;
  change(terms: Partial<Terms>): void;
}) {
  const { offered, terms, change } = props;
  const lineups = sharedLineups(terms.rules);
  const allies = mostFriends(lineupOf(terms));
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
        <LineupChoice
          lineups={lineups}
          value={lineupOf(terms)}
          onChange={(sides) => change({ sides })}
        />
        {allies > 0 && (
          <div class="inline-field">
            Join
            <Segmented
              label="Join"
              options={PARTY_SIZES.filter(([friends]) => friends <= allies)}
              value={terms.friends}
              onChange={(friends) => change({ friends })}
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
                {formatWait(seconds)}
              </option>
            ))}
          </select>
        </label>
        <RatedChoice checked={terms.rated} onChange={(rated) => change({ rated })} />
      </div>
    </div>
  );
}

function Clocks({ terms, onPick }: { terms: Terms; onPick(preset: Preset): void }) {
  const lineup = lineupOf(terms);
  const usual = formatTimeControl(defaultClock(lineup));
  return (
    <div class="clocks">
      {presetsFor(terms.rules.family, lineup).map((preset) => {
        const [name, speed, clock] = preset;
        const title = formatTimeControl(clock);
        const minutes = crowdMinutes(lineup, clock);
        return (
          <button
            key={name}
            type="button"
            class={`card ${title === usual ? "usual" : ""}`}
            title={title}
            onClick={() => onPick(preset)}
          >
            <strong>{name}</strong>{" "}
            <span class="muted">{title === usual ? `${speed} · usual` : speed}</span>{" "}
            {minutes && <span class="muted">About {minutes} min</span>}
          </button>
        );
      })}
    </div>
  );
}

function Pairing(props: { offered: RulesInfo[]; terms: Terms; invitation?: Invitation }) {
  const { offered, invitation } = props;
  const { router, me } = useClient();
  const state = useSignal<{ request?: SeekRequest; cause?: string }>({});
  // A party's terms are not ours to change: with others, we would never meet it.
  const rated = props.terms.rated && (!!invitation || !me.value?.guest);
  const terms = { ...props.terms, rated };
  const requestFor = (clock: TimeControl, party?: Party): SeekRequest => {
    const { rules, sides, fillAfterS } = terms;
    return { rules: rules.id, sides, clock, rated, party, fill_after_s: fillAfterS };
  };
  const seek = ([preset, , clock]: Preset) => {
    const party = terms.friends ? { code: randomId(), size: terms.friends + 1 } : undefined;
    if (party)
      router.remember({ ...writeTerms(terms), ...writeInvitation({ party, preset, clock }) });
    state.value = { request: requestFor(clock, party) };
  };
  const stop = (cause?: string) => {
    state.value = { cause };
    focusContent();
  };
  const change = (fields: Partial<Terms>) =>
    router.remember({ ...writeTerms({ ...terms, ...fields }), ...writeInvitation(undefined) });
  if (state.value.request) return <Seeking request={state.value.request} onStop={stop} />;
  if (invitation) {
    const request = requestFor(invitation.clock, invitation.party);
    const join = () => {
      state.value = { request };
    };
    const leave = () => {
      change({});
      stop();
    };
    return (
      <>
        <FormRefusal text={state.value.cause} />
        <PartyInvitation request={request} onJoin={join} onLeave={leave} />
      </>
    );
  }
  return (
    <>
      <TermsCard offered={offered} terms={terms} change={change} />
      <FormRefusal text={state.value.cause} />
      <Clocks terms={terms} onPick={seek} />
    </>
  );
}

export function PairScreen({ query }: { query: URLSearchParams }) {
  const { connection } = useClient();
  const all = connection.hello.value?.rules ?? [];
  const offered = all.filter((rules) => sharedLineups(rules).length > 0);
  const terms = readTerms(query, offered);
  if (!terms) return <Loading />;
  const invitation = readInvitation(query, terms);
  const way = invitation ? "Team up by a link," : "Pick a clock, in minutes plus seconds a move,";
  return (
    <main class="page narrow pair">
      <PageHead title="Quick pairing" text={`${way} to meet players near your rating.`} />
      <RulesNotOffered asked={query.get("rules") ?? terms.rules.id} shown={terms.rules} />
      <Pairing offered={offered} terms={terms} invitation={invitation} />
      <p class="muted elsewhere">
        Or <a href="/lobby?show=open">take an open seat</a>, or{" "}
        <a href="/new">set up your own table</a>.
      </p>
    </main>
  );
}
