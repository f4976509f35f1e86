import type { SideView, View } from "../engine/engine.ts";
import type { Snapshot } from "../engine/replay.ts";
import { groupBy } from "../ui/group_by.ts";
import type { Play } from "./play.ts";

/** A team in the race for points, or a side that plays for itself. */
export interface Racer {
  /** Its first side. */
  id: number;
  members: SideView[];
  points: number;
  place: number;
  /** What it has scored in this round so far. */
  scored: number;
  /** What its members that have yet to move in this round would add, as their pieces stand. */
  due: number;
}

/** The seats of each team, or each seat alone, in the order of play. */
export function teamsIn({ sides }: View): SideView[][] {
  return [...groupBy(sides, ({ side, team }) => team || side).values()];
}

/** The race in the position shown, leader first. */
export function raceOf(play: Play): Racer[] {
  const { view, turn, outcome } = play.shown.value;
  const earlier = play.replay
    .record(play.shownActions.value)
    .findLast(({ round }) => round < view.round);
  const before = earlier?.points ?? play.replay.startPoints;
  const racers = teamsIn(view).map((members): Racer => {
    const seat = view.sides.findIndex((standing) => members.includes(standing));
    const { side: id = 0, points = 0, place = 0 } = members[0] ?? {};
    const toMove = members.filter(({ side, inPlay }) => inPlay && side >= turn && !outcome);
    const due = toMove.reduce((sum, { income }) => sum + income, 0);
    return { id, members, points, place, scored: outcome ? 0 : points - (before[seat] ?? 0), due };
  });
  return racers.sort((a, b) => a.place - b.place);
}

/** Of the sides that hold enough anchors to win as their next turn begins, the one that is first. */
export function aboutToAssemble(play: Play, { view, turn }: Snapshot): SideView | undefined {
  const needed = play.parameters.anchors_to_win ?? Infinity;
  const ready = view.sides.filter(({ inPlay, anchors }) => inPlay && anchors >= needed);
  return ready.find(({ side }) => side > turn) ?? ready[0];
}
