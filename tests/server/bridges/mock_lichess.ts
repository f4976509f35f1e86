import type { ServerResponse } from "node:http";
import { json, MockSite } from "./mock_site.ts";

export const TOKEN = "lip_0123456789secret";
export const EVENTS = "GET /api/stream/event";

export const line = (value: object) => `${JSON.stringify(value)}\n`;

/** Opens a stream with these lines, and keeps it alive. */
export function stream(...lines: object[]) {
  return (response: ServerResponse) => {
    response.write(lines.map(line).join("") || "\n");
    const timer = setInterval(() => response.writableEnded || response.write("\n"), 200);
    response.on("close", () => clearInterval(timer));
  };
}

export const gameStart = (gameId: string) => ({ type: "gameStart", game: { gameId } });

export function challenge(id: string, fields: object = {}) {
  const usual = {
    id,
    challenger: { id: "rival", name: "Rival" },
    variant: { key: "standard" },
    rated: false,
    timeControl: { type: "clock", limit: 300, increment: 3 },
  };
  return { type: "challenge", challenge: { ...usual, ...fields } };
}

export function state(moves: string, fields: object = {}) {
  const clocks = { wtime: 300_000, btime: 295_000, winc: 0, binc: 0 };
  return { type: "gameState", moves, ...clocks, status: "started", ...fields };
}

/** A game in which we play White, unless the fields say otherwise. */
export function gameFull(moves: string, fields: object = {}) {
  return {
    type: "gameFull",
    variant: { key: "standard" },
    clock: { initial: 300_000, increment: 0 },
    white: { id: "us", name: "Us" },
    black: { id: "rival", name: "Rival" },
    initialFen: "startpos",
    state: state(moves),
    ...fields,
  };
}

export const AS_BLACK = { white: { id: "rival", name: "Rival" }, black: { id: "us", name: "Us" } };

/** After these moves White has one mate in one, h5f7. */
export const BEFORE_MATE = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6";
export const MATED = state(`${BEFORE_MATE} h5f7`, { status: "mate", winner: "white" });

/** A site that knows one account, and says yes to whatever it has no other answer to. */
export function mockLichess(title?: "BOT", ...events: object[]): MockSite {
  return new MockSite(json({ ok: true }))
    .on("GET /api/account", json({ id: "us", username: "Us", title }))
    .on(EVENTS, stream(...events));
}
