import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Pause,
  Play,
  Rewind,
} from "lucide-preact";
import { IconButton } from "../../boards/icon_button.tsx";
import { announce } from "../../ui/announce.tsx";
import { useReplayKeys } from "../table/replay_controls.tsx";
import { openScript } from "./line.ts";
import { textOfMove } from "./moves_card.tsx";
import { SPEEDS, speed } from "./preferences.ts";
import type { Studio } from "./studio.ts";

/** Steps, scrubs and plays through the open script, or else through the history. */
export function Player({ studio }: { studio: Studio }) {
  const line = studio.line.value;
  const playing = studio.playing.value;
  const from = openScript(line)?.from ?? 0;
  const [at, total] = [line.at - from, line.moves.length - from];
  const onSeek = (to: number) => {
    if (to === at + 1) announce(textOfMove(studio, line.at));
    studio.seek(from + to);
  };
  useReplayKeys({ at, total, onSeek });
  const seek = (to: number) => (to === at || to < 0 || to > total ? undefined : () => onSeek(to));
  const backwards = () => (playing < 0 ? studio.pause() : studio.play(-1));
  return (
    <section class="card studio-player" aria-label="Player">
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Move ${at} of ${total}`}
        min={0}
        max={total}
        value={at}
        disabled={total === 0}
        onInput={(event) => studio.seek(from + event.currentTarget.valueAsNumber)}
      />
      <p class="figure muted">
        {at} / {total}
      </p>
      <div class="transport">
        <IconButton icon={ChevronFirst} label="Go to the start" keys="Home" onClick={seek(0)} />
        <IconButton
          icon={Rewind}
          label="Play backwards"
          pressed={playing < 0}
          onClick={total > 0 ? backwards : undefined}
        />
        <IconButton icon={ChevronLeft} label="Step back" keys="," onClick={seek(at - 1)} />
        <button
          type="button"
          class="button icon primary"
          aria-label={playing ? "Pause" : "Play the moves"}
          aria-disabled={total === 0}
          title="Play or pause (P)"
          onClick={() => studio.togglePlay()}
        >
          {playing ? <Pause /> : <Play />}
        </button>
        <IconButton icon={ChevronRight} label="Step on" keys="." onClick={seek(at + 1)} />
        <IconButton icon={ChevronLast} label="Go to the end" keys="End" onClick={seek(total)} />
      </div>
      <select
        aria-label="Turns a second"
        title="Turns a second"
        value={speed.value}
        onChange={(event) => {
          speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((turns) => (
          <option key={turns} value={turns}>
            {turns}/s
          </option>
        ))}
      </select>
    </section>
  );
}
