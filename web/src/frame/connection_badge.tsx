import { Wifi, WifiHigh, WifiLow, WifiOff } from "lucide-preact";
import { useClient } from "../client.ts";
import { Dialog, useDialog } from "../ui/dialog.tsx";
import { ConnectionDetails } from "./connection_details.tsx";

/** Round trips up to which a connection counts as good, and as merely slow. */
const GOOD_MS = 150;
const SLOW_MS = 400;

function useLook(needed: boolean) {
  const { state, latencyMs } = useClient().connection;
  if (state.value === "connecting") return { label: "Connecting…", tone: "", Icon: Wifi };
  if (state.value === "reconnecting") {
    return needed
      ? { label: "Reconnecting…", tone: "lost", Icon: WifiOff }
      : { label: "Offline", tone: "", Icon: WifiOff };
  }
  const latency = latencyMs.value;
  const online = { label: "Online", latency };
  if (latency === undefined || latency <= GOOD_MS) return { ...online, tone: "good", Icon: Wifi };
  return latency <= SLOW_MS
    ? { ...online, tone: "slow", Icon: WifiHigh }
    : { ...online, tone: "poor", Icon: WifiLow };
}

/** The connection's state and latency. A loss stands out only where the server is `needed`. */
export function ConnectionBadge({ needed }: { needed: boolean }) {
  const dialog = useDialog();
  const look = useLook(needed);
  const text = "latency" in look && look.latency !== undefined ? `${look.latency} ms` : look.label;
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
        <look.Icon /> {text}
      </button>
      {dialog.shown && (
        <Dialog title="Network" onClose={dialog.close}>
          <ConnectionDetails />
        </Dialog>
      )}
    </>
  );
}
