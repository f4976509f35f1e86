import type { Connection } from "./connection.ts";
import { type LoggedEvent, latencySummary, type NetworkEvent } from "./network_log.ts";

function describe(event: NetworkEvent): string {
  switch (event.kind) {
    case "connected":
      return "connected";
    case "unreachable":
      return "could not reach the server";
    case "turned-away":
      return `the server refused to connect: ${event.code ?? "no cause given"}`;
    case "silent":
      return "gave up on a silent socket";
    case "closed":
      return `socket closed with code ${event.code ?? "unknown"}`;
    case "outage":
      return "the server could not store moves";
    case "recovered":
      return "the server stores moves again";
    case "refused":
      return `${event.command} refused: ${event.code}`;
  }
}

function eventLine({ event, at, times }: LoggedEvent): string {
  return `  ${new Date(at).toISOString()} ${describe(event)}${times > 1 ? ` (${times} times)` : ""}`;
}

/**
 * A text that is safe to post in public. It is built from a fixed list of facts and never from an
 * address or a message, so `screen` must be a kind of screen, such as "table".
 */
export function networkReport(connection: Connection, screen: string): string {
  const { log } = connection;
  const samples = log.latencies.peek();
  const summary = latencySummary(samples);
  const latency = summary
    ? `best ${summary.best}, median ${summary.median}, worst ${summary.worst} (${samples.join(" ")})`
    : "not measured yet";
  return [
    "Sixfold network report",
    `Time: ${new Date().toISOString()}, ${Math.round(performance.now() / 1000)} s after loading`,
    `Browser: ${navigator.userAgent}`,
    `Device: ${navigator.onLine === false ? "offline" : "online"}`,
    `Encrypted: ${globalThis.location?.protocol === "https:" ? "yes" : "no"}`,
    `Screen: ${screen}`,
    `Connection: ${connection.state.peek()}, protocol ${connection.hello.peek()?.protocol ?? "unknown"}`,
    `Latency in ms: ${latency}`,
    `Messages: ${log.sent} sent, ${log.received} received, ${connection.unanswered} unanswered`,
    `Drops: ${log.drops.peek()}`,
    "Events:",
    ...log.events.map(eventLine),
  ].join("\n");
}
