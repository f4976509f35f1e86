import "./reload_offer.css";
import { X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useClient } from "../client.ts";
import type { Hello } from "../net/protocol.gen.ts";

/** The type comes from the server's schema, so a new number there does not compile here. */
const PROTOCOL: Hello["protocol"] = 1;

/** Whether the server's page runs another script than this one. A script's name holds its hash. */
export async function isSuperseded(): Promise<boolean> {
  const own = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  try {
    const page = await fetch("/index.html", { cache: "no-cache" });
    return page.ok && !(await page.text()).includes(own);
  } catch {
    return false;
  }
}

/** Offers a reload to a tab that has outlived an upgrade. It never reloads by itself. */
export function ReloadOffer() {
  const hello = useClient().connection.hello.value;
  const [superseded, setSuperseded] = useState(false);
  const check = () => void isSuperseded().then(setSuperseded);

  // An upgrade restarts the server, so a greeting after the first may come from a new release.
  const greeted = useRef(false);
  useEffect(() => {
    if (greeted.current) check();
    greeted.current = hello !== undefined;
  }, [hello]);

  useEffect(() => {
    addEventListener("vite:preloadError", check);
    return () => removeEventListener("vite:preloadError", check);
  }, []);

  const incompatible = hello !== undefined && hello.protocol !== PROTOCOL;
  if (!incompatible && !superseded) return null;
  return (
    <div class="notice reload-offer" role="alert">
      <span>Sixfold has been updated.{incompatible && " Reload to go on playing online."}</span>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Reload
      </button>
      {!incompatible && (
        <button
          type="button"
          class="button quiet icon"
          aria-label="Not now"
          onClick={() => setSuperseded(false)}
        >
          <X />
        </button>
      )}
    </div>
  );
}
