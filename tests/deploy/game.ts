import { expect } from "vitest";
import { Player } from "../server/support/player.ts";
import { eventually } from "../server/support/server.ts";

export type Site = ConstructorParameters<typeof Player>[0];

/** Plays the fool's mate, with each player at their own site. Returns the table's id. */
export async function playToMate(whiteSite: Site, blackSite: Site): Promise<string> {
  const white = await new Player(whiteSite).connect();
  const black = await new Player(blackSite).connect();
  const table = await white.create({ rules: "chess" });
  await black.join(table);
  const moves = ["f3", "e5", "g4", "Qh4#"];
  for (const [ply, move] of moves.entries()) {
    await (ply % 2 ? black : white).play(table, (ply % 2) + 1, move);
  }
  await eventually(() => white.last("table.update")?.status).toBe("finished");
  expect(white.notation(table)).toEqual(moves);
  for (const player of [white, black]) player.socket.close();
  return table;
}
