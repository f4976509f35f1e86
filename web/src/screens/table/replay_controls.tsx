import "./replay_controls.css";
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useKeysAfterPointer } from "../../boards/keys_after_pointer.ts";

/** A place in a record of `total` steps. */
export interface Seekable {
  at: number;
  total: number;
  onSeek(steps: number): void;
}

const REPLAY_STEP_MS = 900;

/** Where the arrow keys already mean something. */
const KEY_TAKERS =
  "input:not([type=checkbox]), select, textarea, dialog, [data-cell], [role=application]";

function destinations({ at, total }: Seekable) {
  return {
    Home: 0,
    ArrowLeft: Math.max(0, at - 1),
    ArrowRight: Math.min(total, at + 1),
    End: total,
  };
}

/** Steps through the record with Left, Right, Home and End, from anywhere else on the page. */
export function useReplayKeys(record: Seekable): void {
  const keys: Record<string, number> = destinations(record);
  useKeysAfterPointer(
    Object.fromEntries(Object.entries(keys).map(([key, to]) => [key, () => record.onSeek(to)])),
  );
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const to = keys[event.key];
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (to === undefined || modified || event.defaultPrevented) return;
      if (event.target instanceof Element && event.target.closest(KEY_TAKERS)) return;
      event.preventDefault();
      record.onSeek(to);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** Plays the record on until its end, or until something else moves through it. */
function useAutoplay({ at, total, onSeek }: Seekable) {
  const [expected, setExpected] = useState<number>();
  const running = expected === at && at < total;
  const runFrom = (steps: number) => {
    setExpected(steps);
    onSeek(steps);
  };
  useEffect(() => {
    if (!running) return setExpected(undefined);
    const timer = setTimeout(() => runFrom(at + 1), REPLAY_STEP_MS);
    return () => clearTimeout(timer);
  }, [running, at]);
  return { running, toggle: () => (running ? setExpected(undefined) : runFrom(at % total)) };
}

/** A button with nowhere to go is only marked as disabled, so that it keeps the focus. */
export function ReplayButtons(record: Seekable) {
  const { running, toggle } = useAutoplay(record);
  const { Home, ArrowLeft, ArrowRight, End } = destinations(record);
  const seek = (to: number) => (to === record.at ? undefined : () => record.onSeek(to));
  const buttons = [
    ["First position", ChevronFirst, seek(Home)],
    ["Previous position", ChevronLeft, seek(ArrowLeft)],
    running
      ? (["Pause the replay", Pause, toggle] as const)
      : (["Replay the moves", Play, record.total > 0 ? toggle : undefined] as const),
    ["Next position", ChevronRight, seek(ArrowRight)],
    ["Latest position", ChevronLast, seek(End)],
  ] as const;
  return (
    <div class="replay-buttons">
      {buttons.map(([label, Icon, press], place) => (
        <button
          key={place}
          type="button"
          class="button quiet"
          aria-label={label}
          title={label}
          aria-disabled={!press}
          onClick={press}
        >
          <Icon />
        </button>
      ))}
    </div>
  );
}
