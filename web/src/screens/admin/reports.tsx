import { Check, Inbox } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { singlePress } from "../../boards/single_press.ts";
import { shieldTap } from "../../boards/tap_shield.ts";
import { useClient } from "../../client.ts";
import { countReports } from "../../frame/report_badge.tsx";
import type { AdminReport, ReportContext } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { PlayerLink } from "../../people/player_link.tsx";
import { tablePath } from "../../router.ts";
import { announce } from "../../ui/announce.tsx";
import { EmptyState } from "../../ui/empty_state.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { Awaiting, usePolling, useResource } from "../../ui/resource.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { count, formatMoment } from "../../ui/words.ts";
import { AccountMarks, NameLink } from "./account_parts.tsx";
import { ActButton } from "./act_controls.tsx";
import { outranks, removeLine, sanctionActs } from "./acts.tsx";
import { Paged, usePage } from "./paged.tsx";
import { useRequest } from "./use_request.ts";

/** Each context is a request of its own, so those further down wait to be asked for. */
const UNFOLDED = 5;

const VIEWS = [
  ["", "Open"],
  ["all", "All"],
] as const;

function ChatAround({ context, onChange }: { context: ReportContext; onChange(): void }) {
  return (
    <ol class="report-chat" aria-label="The chat around it">
      {context.lines.map(({ id, author, text, at }) => (
        <li key={id} aria-current={id === context.line}>
          <p title={formatMoment(at)}>
            <PlayerLink account={author} /> <bdi>{text}</bdi>{" "}
            {id === context.line && <span class="pill admin-alarm">Reported</span>}
          </p>
          <ActButton
            act={removeLine(id, text)}
            iconName={`Remove the line “${text}”`}
            onDone={onChange}
          />
        </li>
      ))}
    </ol>
  );
}

function CloseButton({ report, onDone }: { report: AdminReport; onDone(): void }) {
  const request = useRequest();
  const [closed, setClosed] = useState(false);
  const close = async () => {
    await callApi("POST", `/admin/reports/${report.id}/close`);
    setClosed(true);
    announce("The report is closed.");
    shieldTap();
    void countReports();
    onDone();
  };
  return (
    <>
      <button
        type="button"
        class="button primary"
        disabled={closed}
        onClick={singlePress(() => request.run(close))}
      >
        <Check /> Close report
      </button>
      <FormRefusal text={request.refusal} />
    </>
  );
}

function Report(props: { report: AdminReport; unfolded: boolean; onClosed(): void }) {
  const { report } = props;
  const role = useClient().role.value;
  const [asked, setAsked] = useState(false);
  const unfolded = asked || props.unfolded;
  const resource = useResource<ReportContext>(unfolded ? `/admin/reports/${report.id}` : undefined);
  const context = resource.value;
  const lineInSight = context?.lines.some(({ id }) => id === context.line);
  return (
    <article class="card panel report" aria-label={`Report about ${report.name}`}>
      <header>
        <div class="row">
          <h2>
            <NameLink id={report.account} name={report.name} />
          </h2>
          {context && <AccountMarks account={context.account} />}
          {context && <span class="pill">{count(context.reports, "report")} in all</span>}
          {report.closed !== null && (
            <span class="pill playing">Closed {formatMoment(report.closed)}</span>
          )}
        </div>
        <p class="muted">
          Reported{" "}
          {context?.reporter && (
            <>
              by <PlayerLink account={context.reporter} />{" "}
            </>
          )}
          on {formatMoment(report.filed)}
          {report.table && (
            <>
              {" "}
              · <a href={tablePath(report.table)}>See the table</a>
            </>
          )}
        </p>
      </header>
      <p class="report-reason">{report.reason}</p>
      {report.line !== null && !lineInSight && (
        <blockquote class="staff-quote">
          <bdi>{report.line}</bdi> {context && <span class="pill">No longer in the chat</span>}
        </blockquote>
      )}
      {!unfolded && (
        <div class="row">
          <button type="button" class="button" onClick={singlePress(() => setAsked(true))}>
            Look into it
          </button>
        </div>
      )}
      {unfolded && !context && <Awaiting of={resource} />}
      {!!context?.lines.length && <ChatAround context={context} onChange={resource.reload} />}
      {context && (
        <div class="row">
          {sanctionActs(role, context.account).map((act, place) => (
            <ActButton key={place} act={act} onDone={resource.reload} />
          ))}
          {report.closed === null &&
            (role === "admin" || outranks(role, context.account.role) ? (
              <CloseButton report={report} onDone={props.onClosed} />
            ) : (
              <p class="muted">A report about staff is for an admin to deal with.</p>
            ))}
        </div>
      )}
    </article>
  );
}

export function Reports() {
  const { router } = useClient();
  const all = router.url.value.searchParams.get("show") === "all";
  const page = usePage<AdminReport>("/admin/reports", { all: String(all) });
  usePolling(page.reload);
  // The list is polled more often than the count, which should not lag beside it.
  useEffect(() => void countReports(), [page.value?.rows.length]);
  const empty = (
    <EmptyState
      Icon={Inbox}
      title={all ? "Nobody has been reported" : "No open reports"}
      text="Players report someone from a line of chat, or from a profile."
    />
  );
  return (
    <>
      <div class="row filters">
        <Segmented
          label="Reports to show"
          options={VIEWS}
          value={all ? "all" : ""}
          onChange={(show) => router.remember({ show, page: undefined })}
        />
      </div>
      <Paged of={page} empty={empty}>
        {(reports) =>
          reports.map((report, place) => (
            <Report
              key={report.id}
              report={report}
              unfolded={place < UNFOLDED}
              onClosed={page.reload}
            />
          ))
        }
      </Paged>
    </>
  );
}
