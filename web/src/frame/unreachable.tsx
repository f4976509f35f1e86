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

/** Stands in for a screen that needs the server, until that answers. */
export function Unreachable() {
  useTitle("Offline");
  return (
    <main class="message unreachable">
      <span class="badge large">
        <WifiOff />
      </span>
      <h1>The server cannot be reached</h1>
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
