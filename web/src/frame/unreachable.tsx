import { WifiOff } from "lucide-preact";
import { useRef } from "preact/hooks";
import { useClient } from "../client.ts";
import { useTitle } from "../ui/title.ts";
import { PlaceLink } from "./place_link.tsx";
import { ON_THIS_DEVICE } from "./places.ts";

/** Whether the server has been out of reach ever since the present screen was arrived at. */
export function useCutOff(): boolean {
  const { connection, router, offline } = useClient();
  const lastServed = useRef<number | undefined>(undefined);
  const { number } = router.visit.value;
  if (connection.state.value === "online") lastServed.current = number;
  return offline.value && lastServed.current !== number;
}

/** Why there is no connection: a headline, and the server's own words if it has refused us. */
export function useOfflineCause(): { headline: string; detail?: string } {
  const refusal = useClient().connection.refusal.value;
  if (refusal === undefined) return { headline: "The server cannot be reached" };
  return { headline: "The server cannot let you in yet", detail: `It says: ${refusal}.` };
}

/** Stands in for a screen that needs the server, until that lets us in. */
export function Unreachable() {
  const { headline, detail } = useOfflineCause();
  useTitle("Offline");
  return (
    <main class="message unreachable">
      <span class="badge large">
        <WifiOff />
      </span>
      <h1>{headline}</h1>
      {detail && <p>{detail}</p>}
      <p class="muted">This page opens by itself once it can. These need no server:</p>
      <ul>
        {ON_THIS_DEVICE.map((place) => (
          <li key={place.path}>
            <PlaceLink class="card" place={place} />
          </li>
        ))}
      </ul>
    </main>
  );
}
