import type { Snapshot } from "../../engine/replay.ts";

/** One move to find. */
export interface Task {
  ask: string;
  /** A move that does it, in machine form. Its cell gets the star. */
  solution: string;
  /** Whether the star is kept back until a wrong try. */
  unaided?: boolean;
  /** Accepts other moves too. Only a step's last task may have it, or the next could go amiss. */
  met?(after: Snapshot): boolean;
  /** After a wrong try. By default it says which coordinates were right. */
  nudge?: string;
}

export interface Step {
  /** Its address is `/learn#ID`. */
  id: string;
  chapter: "The cube" | "The pieces" | "The games";
  title: string;
  /** The type of the piece that stands for it. */
  emblem: string;
  text: string;
  praise: string;
  setup: { rules: string; position?: string };
  /** A side moves twice running only in Training, so other rules have one. */
  tasks: Task[];
}

function training(pieces: string): Step["setup"] {
  return { rules: "training", position: `${pieces} 1 1 1 - 0,0,0,0,0,0 - -` };
}

function anchors(least: number): Task["met"] {
  return ({ view }) => (view.sides[0]?.anchors ?? 0) >= least;
}

export const STEPS: readonly Step[] = [
  {
    id: "boards",
    chapter: "The cube",
    title: "One cube, eight boards",
    emblem: "R",
    text: "Cube chess has 8 × 8 × 8 cells. The flat boards are that cube, cut into eight slices, and you can play in either view. Where only one slice shows, the eight small maps lead to the others.",
    praise: "One straight line in the cube, and a hop from board to board in the slices.",
    setup: training("d24=1R"),
    tasks: [{ ask: "Pick the rook, then the star.", solution: "d24d74" }],
  },
  {
    id: "coordinates",
    chapter: "The cube",
    title: "Every cell has a name",
    emblem: "Q",
    text: "The queen stands on d4.L4: file d, counted from the left; rank 4, from the bottom; level 4, from your own face. A board’s caption gives one of the three, and its edges the other two.",
    praise: "File, rank, level: now you can read any move.",
    setup: training("d44=1Q"),
    tasks: [
      { ask: "No star this time. Move the queen to g4.L7.", solution: "d44g47", unaided: true },
      { ask: "Now to c8.L3.", solution: "g47c83", unaided: true },
    ],
  },
  {
    id: "rook",
    chapter: "The pieces",
    title: "The rook",
    emblem: "R",
    text: "A rook slides along one axis, as far as the way is clear. The cube has three axes, so it has six directions.",
    praise: "Three moves take a rook anywhere in an empty cube.",
    setup: training("b22=1R"),
    tasks: [
      { ask: "Slide right, to the star.", solution: "b22g22" },
      { ask: "Now away from you, through the levels.", solution: "g22g27" },
      { ask: "And up, through the ranks.", solution: "g27g67" },
    ],
  },
  {
    id: "bishop",
    chapter: "The pieces",
    title: "The bishop",
    emblem: "B",
    text: "A bishop slides along two axes at once, as in chess, or along all three, from corner to corner. That makes 20 directions.",
    praise: "In the cube a bishop is worth 7 points, and a rook only 4.",
    setup: training("c22=1B"),
    tasks: [
      { ask: "Take the flat diagonal to the star.", solution: "c22f25" },
      { ask: "Now change file, rank and level all at once.", solution: "f25b61" },
    ],
  },
  {
    id: "queen",
    chapter: "The pieces",
    title: "The queen",
    emblem: "Q",
    text: "The queen slides like a rook or a bishop, in 26 directions. Like every piece, she captures by moving on to a rival’s cell.",
    praise: "She is worth 10 points, and few cells are out of her sight.",
    setup: training("d44=1Q,d47=4P,h83=2R"),
    tasks: [
      { ask: "Capture Black’s pawn.", solution: "d44d47" },
      { ask: "Now East’s rook, across the cube.", solution: "d47h83" },
    ],
  },
  {
    id: "knight",
    chapter: "The pieces",
    title: "The knight",
    emblem: "N",
    text: "A knight leaps two cells along one axis and one along another, over whatever is in the way. It has up to 24 leaps.",
    praise: "The same L as ever, lying down or standing up.",
    setup: training("d42=1N,d43=1P,e43=1P"),
    tasks: [
      { ask: "Leap over your pawns to the star.", solution: "d42e44" },
      { ask: "Now two up, and one away.", solution: "e44e65" },
    ],
  },
  {
    id: "pawn",
    chapter: "The pieces",
    title: "The pawn",
    emblem: "P",
    text: "A pawn steps away from its home face: one cell, or two while it is on that face. It captures on the eight cells around the one ahead, and promotes on the far face.",
    praise: "Every army’s pawns march across the cube, each from its own face.",
    setup: training("d41=1P,e54=4N,b27=1P"),
    tasks: [
      { ask: "Take the double step.", solution: "d41d43" },
      { ask: "Capture the knight.", solution: "d43e54" },
      {
        ask: "Promote your other pawn.",
        solution: "b27b28q",
        met: ({ traces }) => !!traces[0]?.action.piece,
      },
    ],
  },
  {
    id: "king",
    chapter: "The pieces",
    title: "The king",
    emblem: "K",
    text: "The king steps to any of the 26 cells around him, but never to one that is attacked. There is no castling.",
    praise: "The knight was guarded by the far rook, so only this capture was legal.",
    setup: training("d43=1K,c43=4R,e54=4N,e58=4R"),
    tasks: [
      {
        ask: "You are in check. Two rivals stand beside your king: capture the one that you can.",
        solution: "d43c43",
        unaided: true,
        nudge: "That is safe, but there was a piece to take. Follow the line of the check.",
      },
    ],
  },
  {
    id: "training",
    chapter: "The games",
    title: "Training: a cube to yourself",
    emblem: "P",
    text: "This is a whole army, on the middle of its face. Training has no rivals and no goal: it is for trying things out, and has an editor for setting up any position.",
    praise: "That is all the moving there is. Next, what the other four games are played for.",
    setup: { rules: "training" },
    tasks: [
      { ask: "Make any move that you like.", solution: "d41e43", unaided: true, met: () => true },
    ],
  },
  {
    id: "classic",
    chapter: "The games",
    title: "Classic: capture and mate",
    emblem: "Q",
    text: "Two to six armies fight for points. A capture scores the piece’s value, and mate scores 20 and clears that army away. The most points at the last round win, or the last side left.",
    praise: "Mate: 20 points, and North’s army leaves the cube. West plays on.",
    setup: {
      rules: "classic",
      position:
        "d31=1K,g72=1Q,g17=1R,h88=3K,c24=3P,d24=3P,b16=3N,a44=5K,b45=5P 1 9 135 - 0,0,0,0,0,0 - -",
    },
    tasks: [
      {
        ask: "Mate North: put your queen beside his king, where your rook guards her.",
        solution: "g72g77",
        unaided: true,
        met: ({ view }) => view.sides.some(({ inPlay }) => !inPlay),
        nudge: "North survives that. From the star, the queen covers every cell around his king.",
      },
    ],
  },
  {
    id: "asgard",
    chapter: "The games",
    title: "Asgard: race to the core",
    emblem: "R",
    text: "There is no check here. Each piece has a target on the golden core, where pieces stack and are not captured. A target is anchored while it holds its piece and you are on top. Anchors score every turn, and 12 win.",
    praise: "Four anchors, four points. A rival who lands on one cancels it.",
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
        nudge: "That made no new anchor. Your rook’s target is straight ahead of it.",
      },
    ],
  },
  {
    id: "rubik",
    chapter: "The games",
    title: "Rubik: turn the cube",
    emblem: "B",
    text: "Asgard’s race, with a twist. Three times a game, you may turn a whole layer in place of a move. The pieces ride along, and the targets stay where they are.",
    praise: "Eight anchors in one action. A rival can spin them away just as fast.",
    setup: {
      rules: "rubik",
      position:
        "d53=1N,d43=1N,e53=1R,e43=1R,c53=1Q,c43=1K,f53=1B,f43=1B,d46=4R,f45=2N 1 9 123456 - 0,0,0,0,0,0 - 333333",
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
    chapter: "The games",
    title: "Hodge: three armies as one",
    emblem: "N",
    text: "Two players command three armies each. Every move is made by all three at once, each from its own face, or not at all. Play for points and mate, as in Classic.",
    praise: "Three knights, one move. You may move any of the three, and the others follow.",
    setup: { rules: "hodge" },
    tasks: [
      {
        ask: "Bring the knight on d4.L1 to the star, and watch its two twins.",
        solution: "d41d53",
      },
    ],
  },
];
