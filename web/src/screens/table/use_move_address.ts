import { useLayoutEffect } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Play } from "../../table/play.ts";

/** Browsers refuse to rewrite the address as often as a held key repeats. */
const SETTLING_MS = 200;

/** Keeps the position under review in the address: `#12` is the one after twelve steps. */
export function useMoveAddress(play: Play): void {
  const { router } = useClient();
  const { hash } = router.url.value;
  useLayoutEffect(() => {
    const steps = /^#(\d+)$/.exec(hash)?.[1];
    if (steps || play.reviewing.peek()) play.review(Number(steps ?? Infinity));
  }, [hash]);

  const wanted = play.reviewing.value ? `#${play.at.value}` : "";
  useLayoutEffect(() => {
    const write = () => router.replace(location.pathname + location.search + wanted);
    const timer = wanted === hash ? undefined : setTimeout(write, SETTLING_MS);
    return () => clearTimeout(timer);
  }, [wanted, hash]);
}
