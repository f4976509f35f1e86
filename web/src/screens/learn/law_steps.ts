import type { Laws } from "./laws.ts";
import type { Step } from "./step.ts";

/** Near enough for one move to reach it. */
const SHORT_GOAL = 30;

function duel(pieces: string): Step["setup"] {
  return { rules: "classic", position: `${pieces} 1 5 14 - 0,0,0,0,0,0 - -` };
}

function values({ points }: Laws): string {
  const rising = Object.entries(points).sort(([, a], [, b]) => a - b);
  return rising.map(([piece, value]) => `${piece}\u00a0${value}`).join(", ");
}

/** The laws of Classic, one to a step. */
export const LAW_STEPS: readonly Step[] = [
  {
    id: "classic",
    chapter: "The game",
    title: "Captures score",
    emblem: "B",
    text: (laws) =>
      `Cube chess is a race for points, and there are two main ways to score. The first is to capture: ${values(laws)}.`,
    praise: ({ points }) => `That is ${points.bishop} points, and points are never taken away.`,
    setup: duel("e31=1K,b22=1Q,b27=4R,g22=4B,e38=4K"),
    tasks: [
      {
        ask: "Your queen can take either of two pieces. Take the one that scores more.",
        solution: "b22g22",
        unaided: true,
        nudge: "There was more to be had. In the cube, a bishop is worth more than a rook.",
      },
    ],
  },
  {
    id: "core",
    chapter: "The game",
    title: "The core scores",
    emblem: "N",
    text: ({ core_points }) =>
      `The second way is the core: the golden 4 × 4 × 4 cells in the middle. Each of your pieces there scores 1 after every turn of yours: ${core_points?.["123456"]} at most, except in a duel.`,
    praise: "Both will score again on every turn that they stay. Rivals will try to take them.",
    setup: { rules: "classic", sides: "14" },
    tasks: [
      { ask: "Leap into the core with your knight.", solution: "d41d53", replies: ["c68c67"] },
      {
        ask: "That scored 1. Now bring any second piece into the core.",
        solution: "f41f43",
        unaided: true,
        met: ({ view }) => view.sides[0]?.income === 2,
        nudge: "That leaves you short of two in the core. A pawn’s double step just reaches it.",
      },
    ],
  },
  {
    id: "mate",
    chapter: "The game",
    title: "Mate sends a king home",
    emblem: "K",
    text: ({ mate_points }) =>
      `A mate scores ${mate_points}, but puts nobody out. The mated side spends its turn on a retreat: its king jumps to any safe, empty cell of its home face.`,
    praise: "A mate costs you a turn and pays a rival, and then you play on.",
    setup: {
      rules: "classic",
      position: "a18=1K,g72=1Q,g17=1R,h88=3K,d47=3P,a44=5K,e24=5Q,b67=5R 1 9 135 - 0,0,0,0,0,0 - -",
    },
    tasks: [
      {
        ask: "Mate North: put your queen beside his king, where your rook guards her.",
        solution: "g72g77",
        replies: ["h88c12", "e24b27"],
        nudge: "North survives that. From the star, the queen covers every cell around his king.",
      },
      {
        ask: "North’s king went home, and now West has mated you! Retreat your king to level 1.",
        solution: "a18e41",
        met: () => true,
      },
    ],
  },
  {
    id: "goal",
    chapter: "The game",
    title: "The goal and the last round",
    emblem: "Q",
    text: ({ goal }) =>
      `Once anyone reaches the goal, that round is the last. It is played out, so that all have had as many turns, and the highest score wins. Here the goal is ${SHORT_GOAL}; with six sides it is ${goal}.`,
    praise: "You win. North passed the goal too, on its last turn, but your score is higher.",
    setup: {
      rules: "classic",
      position:
        "e31=1K,b22=1N,f16=3K,c24=3B,d44=3N,e35=3P,f43=3R,a66=5K,b55=5P 1 9 135 - 26,0,28,0,22,0 - -",
      goal: SHORT_GOAL,
    },
    tasks: [
      {
        ask: "North’s pieces in the core will carry it past the goal this round. Score enough to win.",
        solution: "b22c24",
        replies: ["e35e45", "b55c55"],
        unaided: true,
        nudge: "North would finish ahead of you. Look for a capture with your knight.",
      },
    ],
  },
];
