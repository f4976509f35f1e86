import "./moment_banner.css";
import { Anchor, Crown, Flag } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { playSound } from "../../sound/sounds.ts";
import type { Play } from "../../table/play.ts";
import { announce } from "../../ui/announce.tsx";
import { type Moment, momentsOf } from "./moments.ts";

const SHOWN_MS = 4500;
const ICONS = { mate: Crown, "last-round": Flag, assembly: Anchor };

/** The moments that have just come. What had happened before the page opened is not news. */
export function useMoments(play: Play): Moment[] {
  const { steps } = play.table.value;
  const known = useRef<{ keys: Set<string>; steps: number } | undefined>(undefined);
  const [shown, setShown] = useState<Moment[]>([]);
  useEffect(() => {
    const before = known.current;
    const moments = momentsOf(play);
    const now = play.table.peek().steps.length;
    known.current = { keys: new Set(moments.map(({ key }) => key)), steps: now };
    if (!before || now <= before.steps) return;
    // After a long disconnection, only the latest.
    const fresh = moments.filter(({ key }) => !before.keys.has(key)).slice(-2);
    const latest = fresh.at(-1);
    if (!latest) return;
    setShown(fresh);
    playSound(latest.kind === "mate" ? "mate" : "last-round");
    for (const { title, detail } of fresh) announce(`${title}. ${detail}`);
  }, [steps]);
  useEffect(() => {
    if (shown.length === 0) return;
    const timer = setTimeout(() => setShown([]), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  if (shown.length === 0 || play.table.value.status !== "playing") return [];
  // An anchor may be broken, or a mate taken back, before the time is up.
  const holding = new Set(momentsOf(play).map(({ key }) => key));
  return shown.filter(({ key }) => holding.has(key));
}

/** Takes no press and no focus. A screen reader has heard it already. */
export function MomentBanner({ moments }: { moments: readonly Moment[] }) {
  return (
    <div class="moments" aria-hidden="true">
      {moments.map(({ key, kind, title, detail }) => {
        const Icon = ICONS[kind];
        return (
          <p key={key} class={`moment ${kind}`}>
            <Icon />
            <strong>{title}</strong>
            <span>{detail}</span>
          </p>
        );
      })}
    </div>
  );
}
