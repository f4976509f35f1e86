import "./connection_details.css";
import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import { useContext } from "preact/hooks";
import { useClient } from "../client.ts";
import { latencySummary } from "../net/network_log.ts";
import { networkReport } from "../net/network_report.ts";
import { RouteName } from "../router.ts";
import { announce } from "../ui/announce.tsx";
import { Figures } from "../ui/figures.tsx";
import { useOfflineCause } from "./unreachable.tsx";

const STATES = {
  connecting: "Connecting to the server.",
  online: "Connected to the server.",
};

/** So that a few milliseconds of jitter do not look like a storm. */
const LEAST_SCALE_MS = 100;

function LatencyBars({ samples }: { samples: readonly number[] }) {
  const scale = Math.max(LEAST_SCALE_MS, ...samples);
  return (
    <div class="latency-bars" aria-hidden="true">
      {samples.map((ms, index) => (
        <span key={index} title={`${ms} ms`} style={{ height: `${(100 * ms) / scale}%` }} />
      ))}
    </div>
  );
}

export function ConnectionDetails() {
  const { connection } = useClient();
  const route = useContext(RouteName);
  const state = connection.state.value;
  const { headline, detail = "" } = useOfflineCause();
  const report = useSignal<{ text: string; copied: boolean }>();
  const samples = connection.log.latencies.value;
  const summary = latencySummary(samples);
  const ms = (value: number | undefined) => (value === undefined ? "–" : `${value} ms`);
  const copy = async () => {
    const text = networkReport(connection, route);
    // There is no clipboard over plain HTTP, and a browser may refuse it.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    report.value = { text, copied };
    announce(copied ? "Network report copied" : "Copy the network report from the box below");
  };
  return (
    <div class="connection-details">
      <p>
        {state === "reconnecting"
          ? `${headline}. ${detail} This page keeps trying.`
          : STATES[state]}
      </p>
      <Figures
        figures={[
          ["Latency", ms(connection.latencyMs.value)],
          ["Median", ms(summary?.median)],
          ["Drops", String(connection.log.drops.value)],
        ]}
      />
      {samples.length > 1 && <LatencyBars samples={samples} />}
      <p class="muted">
        The report is for whoever runs this server. It holds timings, error codes and your browser's
        version, and no names, links, chat or passwords.
      </p>
      <button type="button" class="button" onClick={copy}>
        {report.value?.copied ? <Check /> : <Copy />} Copy network report
      </button>
      {report.value && (
        <label class="field">
          {report.value.copied ? "Copied to the clipboard" : "Select this and copy it"}
          <textarea rows={7} readOnly value={report.value.text} />
        </label>
      )}
    </div>
  );
}
