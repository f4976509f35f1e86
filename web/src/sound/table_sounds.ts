import { useEffect, useRef } from "preact/hooks";
import type { Snapshot } from "../engine/replay.ts";
import { LOW_TIME_MS, runningSince, timeLeft } from "../table/clock.ts";
import type { Play } from "../table/play.ts";
import { teamsOf } from "../table/seats.ts";
import { playSound, type Sound } from "./sounds.ts";

function soundOfMove({ view, traces }: Snapshot): Sound {
  // Among six armies some king is often in check, so there only a new check sounds.
  const checks = view.sides.length > 2 ? (traces[0]?.marks.checks ?? []) : view.checks;
  if (checks.length > 0) return "check";
  return traces[0]?.action.capture ? "capture" : "move";
}

interface MoveSounds {
  /** Whether this is a running game, where a quick reply may come together with its cause. */
  live?: boolean;
  /** For a move with no capture and no check. */
  plainMove?: Sound;
}

/** Sounds each step forward. Steps back are silent, and so are jumps through a record. */
export function useMoveSounds(shown: Snapshot, { live, plainMove = "move" }: MoveSounds = {}) {
  const steps = useRef(shown.steps);
  useEffect(() => {
    const sound = soundOfMove(shown);
    const advance = shown.steps - steps.current;
    if (shown.moved && (live ? advance > 0 : advance === 1)) {
      playSound(sound === "move" ? plainMove : sound);
    }
    steps.current = shown.steps;
  }, [shown.steps]);
}

function useEndSound(play: Play): void {
  const { outcome } = play.table.value;
  const before = useRef(outcome);
  useEffect(() => {
    if (outcome && !before.current) {
      const first = teamsOf(play.table.peek().created.sides).filter(
        ([side = 0]) => outcome.places[side - 1] === 1,
      );
      const won = first.length === 1 && outcome.places[(play.seat.peek()?.side ?? 0) - 1] === 1;
      playSound(won ? "win" : "end");
    }
    before.current = outcome;
  }, [outcome]);
}

/** Warns as our running clock crosses into low time. */
function useLowTimeSound(play: Play): void {
  const table = play.table.value;
  const side = play.seat.value?.side;
  useEffect(() => {
    if (side === undefined) return;
    const now = performance.now();
    const since = runningSince(table, side);
    const spare = (timeLeft(table, side, now) ?? 0) - LOW_TIME_MS;
    if (since === Infinity || spare <= 0) return;
    const timer = setTimeout(() => playSound("low-time"), Math.max(0, since - now) + spare);
    return () => clearTimeout(timer);
  }, [table, side]);
}

/** The sounds of a table of either game. */
export function useTableSounds(play: Play): void {
  const reviewing = play.reviewing.value;
  // Among many rivals' moves, the one that gives us the turn must stand out.
  const called = play.table.value.seats.length > 2 && play.myTurn.value && !reviewing;
  useMoveSounds(reviewing ? play.shown.value : play.live.value, {
    live: !reviewing && play.table.value.status === "playing",
    plainMove: called ? "turn" : "move",
  });
  useEndSound(play);
  useLowTimeSound(play);
}
