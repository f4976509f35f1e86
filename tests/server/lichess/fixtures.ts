import { Caller } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import type { Server } from "../support/server.ts";

export const blitz = { "clock.limit": 300, "clock.increment": 2 };

/** An account, and the program that plays for it with a token. */
export interface Program {
  name: string;
  owner: Caller;
  api: Caller;
  token: string;
  /** Where its requests about games start. */
  base: string;
}

export async function program(server: Server, name: string, kind: "bot" | "board") {
  const owner = await new Caller(server).register(name);
  const api = await owner.withToken("play", "chat");
  if (kind === "bot") await api.ok("POST /api/bot/account/upgrade");
  const token = api.headers.authorization?.split(" ")[1] ?? "";
  return { name, owner, api, token, base: `/api/${kind}/game` } satisfies Program;
}

/** Opens a program's stream of a game, and waits for its first line. */
export async function seatAt({ api, base }: Program, id: string) {
  const lines = await api.stream(`GET ${base}/stream/${id}`);
  const full = await lines.until("gameFull");
  const line = (request: string) => `POST ${base}/${id}/${request}`;
  return {
    lines,
    full,
    do: (request: string, body?: unknown) => api.ok(line(request), body),
    /** Why a request is refused, as a client of Lichess reads it. */
    error: async (request: string, body?: unknown): Promise<string | undefined> =>
      (await api.call(line(request), body)).body.error,
    until: (fields: Message) => lines.until("gameState", fields),
  };
}

/** Starts a game by challenge. */
export async function gameBetween(first: Program, second: Program, fields: Message = blitz) {
  const request = { color: "white", ...fields };
  const { id } = await first.api.ok(`POST /api/challenge/${second.name}`, request);
  await second.api.ok(`POST /api/challenge/${id}/accept`);
  const [white, black] = [await seatAt(first, id), await seatAt(second, id)];
  /** Plays moves in turn, from White's. */
  const play = async (moves: string) => {
    for (const [i, move] of moves.split(" ").entries()) {
      await (i % 2 === 0 ? white : black).do(`move/${move}`);
    }
  };
  return { id: id as string, white, black, play };
}
