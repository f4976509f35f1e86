// The turning points of a cube game, which nobody at the table should miss.
import type { SideView } from "../../engine/engine.ts";
import type { Play } from "../../table/play.ts";
import { aboutToAssemble, teamsIn } from "../../table/race.ts";
import { count } from "../../ui/words.ts";
import { ownSide, racerName, sideName } from "./wording.ts";

export interface Moment {
  /** The same for as long as it is the same event. */
  key: string;
  kind: "mate" | "last-round" | "assembly";
  title: string;
  detail: string;
}

/** `step` counts the steps up to the one that begins the mated side's turn. */
function mate(play: Play, step: number, side: number, by: number | undefined): Moment {
  const name = (of: number) => (of === ownSide(play) ? "you" : sideName(play, of));
  const own = side === ownSide(play);
  const key = `mate ${step} ${side}`;
  if (by === undefined) {
    const title = own ? "You are mated" : `${name(side)} is mated`;
    return { key, kind: "mate", title, detail: "The army leaves the board." };
  }
  const mater = by === ownSide(play) ? "You mate" : `${name(by)} mates`;
  const points = play.parameters.mate_points;
  const reward = points ? `That scores ${count(points, "point")}. ` : "";
  const fate = own ? "Send your king home, and play on." : "The king retreats to its home face.";
  return { key, kind: "mate", title: `${mater} ${name(side)}`, detail: reward + fate };
}

function lastRound(play: Play): Moment {
  const { view } = play.settled.peek();
  const leaders = teamsIn(view).find(([first]) => first?.place === 1) ?? [];
  const [leader] = leaders;
  const atGoal = !!leader && view.goal > 0 && leader.points >= view.goal;
  const own = leaders.length === 1 && leader?.side === ownSide(play);
  const who = own ? "You" : racerName(play, leaders);
  const cause = atGoal ? `${who} reached the goal. ` : "";
  const detail = `${cause}The highest score wins when this round ends.`;
  return { key: "last-round", kind: "last-round", title: "Last round", detail };
}

function assembly(play: Play, { side, name, anchors }: SideView): Moment {
  const own = side === ownSide(play);
  const held = count(anchors, "anchor");
  return {
    key: `assembly ${side}`,
    kind: "assembly",
    title: own ? "You are about to win" : `${name} is about to win`,
    detail: own
      ? `Keep your ${held} until your next turn.`
      : `Break one of its ${held} before its next turn.`,
  };
}

/** Every mate so far, and what is about to end the game. Those that are new are news. */
export function momentsOf(play: Play): Moment[] {
  const { view, steps, turn, outcome } = play.settled.peek();
  if (play.family !== "cube") return [];
  const mates = play.record
    .peek()
    .flatMap(({ side, marks, mated }, index) => [
      ...(marks.matedBy ? [mate(play, index, side, marks.matedBy)] : []),
      ...mated.map((out) => mate(play, index + 1, out, undefined)),
    ]);
  if (outcome) return mates;
  const assembling = aboutToAssemble(play, play.settled.peek());
  return [
    ...mates,
    ...(view.matedBy ? [mate(play, steps, turn, view.matedBy)] : []),
    ...(view.lastRound ? [lastRound(play)] : []),
    ...(assembling ? [assembly(play, assembling)] : []),
  ];
}
