import { Wifi, WifiOff } from "lucide-preact";
import { useClient } from "../client.ts";
import { Dialog, useDialog } from "../ui/dialog.tsx";
import { ConnectionDetails } from "./connection_details.tsx";

/** Round trips up to which a connection counts as good, and as merely slow. */
const GOOD_MS = 150;
const SLOW_MS = 400;

function quality(latencyMs = 0): string {
  if (latencyMs <= GOOD_MS) return "good";
  return latencyMs <= SLOW_MS ? "slow" : "poor";
}

function useLook(needed: boolean): { label: string; tone: string } {
  const { state, latencyMs } = useClient().connection;
  if (state.value === "connecting") return { label: "Connecting…", tone: "" };
  if (state.value === "online") return { label: "Online", tone: quality(latencyMs.value) };
  return needed ? { label: "Reconnecting…", tone: "lost" } : { label: "Offline", tone: "" };
}

/** The connection's state and latency. A loss stands out only where the server is `needed`. */
export function ConnectionBadge({ needed }: { needed: boolean }) {
  const dialog = useDialog();
  const look = useLook(needed);
  const { connection, offline } = useClient();
  const latency = connection.latencyMs.value;
  const text = latency === undefined ? look.label : `${latency} ms`;
  return (
    <>
      <span class="visually-hidden" role="status" aria-label="Connection">
        {look.label}
      </span>
      <button
        type="button"
        class={`masthead-link connection figure ${look.tone}`}
        title={`${look.label}. Show the network's details`}
        aria-label={`Network: ${text}`}
        onClick={dialog.open}
      >
        {offline.value ? <WifiOff /> : <Wifi />} {text}
      </button>
      {dialog.shown && (
        <Dialog title="Network" onClose={dialog.close}>
          <ConnectionDetails />
        </Dialog>
      )}
    </>
  );
}
