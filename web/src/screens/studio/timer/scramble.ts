import type { Cube, Moves, Rubik } from "../../../engine/rubik.ts";
import type { Scramble } from "./solve.ts";

type Sized = Scramble & { size: number };

export function freshScramble(rubik: Rubik, size: number): Scramble {
  return { seed: Math.floor(Math.random() * 2 ** 48), length: rubik.usualScrambleLength(size) };
}

function movesOf(rubik: Rubik, { size, seed, length }: Sized): Moves {
  return rubik.scramble(size, BigInt(seed), length);
}

export function scrambleText(rubik: Rubik, scramble: Sized): string {
  return rubik.movesText(scramble.size, movesOf(rubik, scramble), "standard");
}

export function scrambledCube(rubik: Rubik, scramble: Sized): Cube {
  return rubik.applied(rubik.solvedCube(scramble.size), movesOf(rubik, scramble));
}
