import { signal } from "@preact/signals";
import { isProvisional } from "../engine/late_modules.ts";

/** Whether this browser holds a whole copy of the client, so that local play needs no server. */
export const offlineReady = signal(false);

/** Has the copy made or renewed, once the page has loaded what it needs for itself. */
export function registerOffline(): void {
  // Browsers offer workers only on this machine and over HTTPS.
  if (!("serviceWorker" in navigator) || isProvisional()) return;
  const workers = navigator.serviceWorker;
  workers.ready.then(() => {
    offlineReady.value = true;
  });
  // Refused under a certificate that is not trusted, and in some private windows. All else works.
  addEventListener("load", () => workers.register("/service-worker.js").catch(() => {}));
}
