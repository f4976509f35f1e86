import { expect } from "vitest";
import type { Caller } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import type { Server } from "../support/server.ts";

/** The moves after the first, which only the database has. */
export function solutionOf(server: Server, id: string): string[] {
  return server.sql(`select moves from puzzles where id = '${id}'`).split(" ").slice(1);
}

export async function solve(server: Server, solver: Caller, id: string): Promise<Message> {
  const moves = solutionOf(server, id).filter((_, index) => index % 2 === 0);
  const verdict = await solver.ok(`POST /puzzles/${id}/attempt`, { moves });
  expect(verdict.status).toBe("solved");
  return verdict;
}

export function giveUp(solver: Caller, id: string): Promise<Message> {
  return solver.ok(`POST /puzzles/${id}/attempt`, { moves: [], give_up: true });
}

export async function nextFor(solver: Caller, game: string, theme?: string): Promise<Message> {
  return (await solver.ok(`GET /puzzles/next?game=${game}${theme ? `&theme=${theme}` : ""}`))
    .puzzle;
}

export async function progressOf(solver: Caller, game: string): Promise<Message> {
  return (await solver.ok("GET /puzzles")).games.find((each: Message) => each.game === game);
}
