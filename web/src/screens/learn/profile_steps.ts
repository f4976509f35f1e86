import type { Step, Task } from "./step.ts";

function anchors(least: number): Task["met"] {
  return ({ view }) => (view.sides[0]?.anchors ?? 0) >= least;
}

/** One step on each profile other than Classic. */
export const PROFILE_STEPS: readonly Step[] = [
  {
    id: "asgard",
    chapter: "More games",
    title: "Asgard: stack on your targets",
    emblem: "R",
    text: ({ brief }) =>
      `There is no check here, and each piece has a target on the core. ${brief.join(" ")}`,
    praise: "Four targets held: these are your anchors. A rival who lands on one cancels it.",
    setup: {
      rules: "asgard",
      position:
        "d51=1R,d53=3P,e33=1K,d33=1Q,e43=1N,f44=2N,d46=4R,c55=5B,e65=6P 1 5 123456 - 0,0,0,0,0,0 - -",
    },
    tasks: [
      {
        ask: "North’s pawn sits on your rook’s target. Land on top of it.",
        solution: "d51d53",
        met: anchors(4),
        nudge: "That holds no new target. Your rook’s is straight ahead of it.",
      },
    ],
  },
  {
    id: "rubik",
    chapter: "More games",
    title: "Rubik: turn the cube",
    emblem: "B",
    text: ({ brief }) =>
      `Asgard’s race, with a twist. ${brief.at(-1)} The pieces ride along, and the targets stay where they are.`,
    praise: "Eight anchors in one action. A rival can spin them away just as fast.",
    setup: {
      rules: "rubik",
      position:
        "d53=1N,d43=1N,e53=1R,e43=1R,c53=1Q,c43=1K,f53=1B,f43=1B,d46=4R,f45=2N 1 9 123456 - 24,21,26,19,23,25 - 111111",
    },
    tasks: [
      {
        ask: "Press “Turn a layer” below the view, and turn level 3 so that all eight pieces anchor.",
        solution: "Z3+",
        met: anchors(8),
        nudge: "Not all eight. Choose Level and 3, and watch the preview as you try each angle.",
      },
    ],
  },
  {
    id: "hodge",
    chapter: "More games",
    title: "Hodge: three armies as one",
    emblem: "N",
    text: ({ goal }) =>
      `Two players command three armies each. Every move is made by all three at once, each from its own face, or not at all. They score as one army does in Classic, and the goal is ${goal}.`,
    praise: "Three knights, one move. You may move any of the three, and the others follow.",
    setup: { rules: "hodge" },
    tasks: [
      {
        ask: "Bring the knight on d4.L1 to the star, and watch its two twins.",
        solution: "d41d53",
      },
    ],
  },
  {
    id: "training",
    chapter: "More games",
    title: "Training: a cube to yourself",
    emblem: "P",
    text: "Training has no rivals and no goal: it is for trying things out, and has an editor for setting up any position.",
    praise: "It is your turn again, for as long as you like.",
    setup: { rules: "training" },
    tasks: [
      { ask: "Make any move that you like.", solution: "d41e43", unaided: true, met: () => true },
    ],
  },
];
