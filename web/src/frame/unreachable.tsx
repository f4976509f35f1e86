import { WifiOff } from "lucide-preact";
import { useTitle } from "../ui/title.ts";
import { PlaceLink } from "./place_link.tsx";
import { ON_THIS_DEVICE } from "./places.ts";

/** Stands in for a screen that needs the server, until that answers. */
export function Unreachable() {
  useTitle("Offline");
  return (
    <main class="message unreachable">
      <span class="badge large">
        <WifiOff />
      </span>
      <h1>The server cannot be reached</h1>
      <p class="muted">This page opens by itself once it can. These work without it:</p>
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
