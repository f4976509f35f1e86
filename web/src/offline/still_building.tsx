import { X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { isSuperseded } from "./reload_offer.tsx";

const POLL_MS = 2000;

/** Says what a provisional client lacks, and then that a reload brings it. */
export function StillBuilding() {
  const [ready, setReady] = useState(false);
  const [dismissed, setDismissed] = useState<{ ready: boolean }>();
  useEffect(() => {
    if (ready) return;
    const timer = setInterval(async () => (await isSuperseded()) && setReady(true), POLL_MS);
    return () => clearInterval(timer);
  }, [ready]);

  if (dismissed?.ready === ready) return null;
  return (
    <div class="notice reload-offer" role="status">
      <span>
        {ready
          ? "Analysis and the Rubik studio are ready."
          : "You can play now. Analysis, the offline AI and the Rubik studio are still being built."}
      </span>
      {ready && (
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      )}
      <button
        type="button"
        class="button quiet icon"
        aria-label="Dismiss"
        onClick={() => setDismissed({ ready })}
      >
        <X />
      </button>
    </div>
  );
}
