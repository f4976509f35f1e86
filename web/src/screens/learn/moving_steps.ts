import type { Step } from "./step.ts";

/** White moves turn after turn, among pieces that stand still. */
function training(pieces: string): Step["setup"] {
  return { rules: "training", position: `${pieces} 1 1 1 - 0,0,0,0,0,0 - -` };
}

/** How to read the boards, and how each piece moves. */
export const MOVING_STEPS: readonly Step[] = [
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
    praise: ({ points }) =>
      `In the cube a bishop is worth ${points.bishop} points, and a rook only ${points.rook}.`,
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
    praise: ({ points }) =>
      `She is worth ${points.queen} points, and few cells are out of her sight.`,
    setup: training("d44=1Q,d47=4P,g74=2R"),
    tasks: [
      { ask: "Capture Black’s pawn.", solution: "d44d47" },
      { ask: "Now East’s rook, across the cube.", solution: "d47g74" },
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
];
