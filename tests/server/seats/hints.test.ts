import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chessGame, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { aiSeats, ME } from "./fixtures.ts";

const hintsIn = (player: Player, table: string) =>
  player.log(table).filter(({ type }) => type === "hinted");

describe("with quick searches", () => {
  const server = new Server(["--rate-scale", "1", "--ai-think-ms", "100"]);
  beforeAll(() => server.start());
  afterAll(() => server.remove());

  test("a hint has lines in both forms, the opening and both opinions; others hear only of it", async () => {
    const { white, black, table } = await chessGame(server);
    const watcher = await new Player(server).connect();
    await watcher.watch(table);
    await white.play(table, 1, "e4");
    await black.play(table, 2, "c5");
    const seq = black.log(table).length;

    const { analysis } = (await white.do("table.hint", { table, seq, lines: 3 })).hint;
    expect(hintsIn(white, table)).toMatchObject([{ side: 1 }]);
    expect(analysis).toMatchObject({ source: "search", opening: { eco: "B20" } });
    expect(analysis.opening.name).toContain("Sicilian");
    expect(Object.keys(analysis.opinions)).toEqual(["classical", "network"]);
    expect(analysis.lines).toHaveLength(3);
    expect(analysis.nodes).toBeGreaterThan(0);

    await white.do("table.hint", { table, seq });
    await white.do("table.act", { table, seq, action: analysis.lines[0].actions[0] });
    for (const other of [black, watcher]) {
      await eventually(() => other.notation(table)[2]).toBe(analysis.lines[0].notation[0]);
      expect(hintsIn(other, table)).toHaveLength(1);
      expect(JSON.stringify(other.received)).not.toContain("opinions");
    }
  });

  test("a hint finds a mate", async () => {
    const { white, table } = await chessGame(server, {
      position: "7k/5K2/4R3/8/8/8/8/8 w - - 0 1",
    });
    const { hint } = await white.do("table.hint", { table, seq: 4 });
    expect(hint.analysis.lines).toMatchObject([{ mate: 1, actions: ["e6h6"], notation: ["Rh6#"] }]);
  });

  test("a cube hint can be played, and has no chess opinions", async () => {
    const player = await new Player(server).connect();
    const table = await player.create({ rules: "rubik", seats: [ME, ...aiSeats("23456")] });
    const seq = player.log(table).length;
    const { analysis } = (await player.do("table.hint", { table, seq })).hint;
    expect(analysis.opinions).toBeUndefined();
    await player.do("table.act", { table, seq, action: analysis.lines[0].actions[0] });
    await player.do("table.abort", { table });
  });

  test("only the side to move gets one, in the position that it has seen, and not without end", async () => {
    const { white, black, table } = await chessGame(server);
    const refusal = async (player: Player, fields = {}) =>
      (await player.send("table.hint", { table, seq: 4, ...fields })).code;
    expect(await refusal(black)).toBe("out-of-turn");
    expect(await refusal(await new Player(server).connect())).toBe("not-seated");
    expect(await refusal(white, { seq: 3 })).toBe("stale");
    expect(await refusal(white, { engine: "Stockfish" })).toBe("no-such-engine");
    expect(hintsIn(white, table)).toEqual([]);
    const many = await Promise.all(Array.from({ length: 20 }, () => refusal(black)));
    expect(many).toContain("rate-limited");
  });

  test("the id of an earlier command does not buy a hint that nobody hears of", async () => {
    const { white, black, table } = await chessGame(server);
    await white.do("table.auto-claim", { table, enabled: true, id: "twice" });
    await white.do("table.hint", { table, seq: 4, id: "twice" });
    await eventually(() => hintsIn(black, table)).toHaveLength(1);
  });
});

describe("with endless searches", () => {
  const server = new Server(["--ai-think-ms", "600000", "--ai-threads", "1"]);
  beforeAll(() => server.start());
  afterAll(() => server.remove());

  test("a newer request or a move ends a hint that is being searched, and nobody is told", async () => {
    const { white, table } = await chessGame(server);
    const first = white.send("table.hint", { table, seq: 4 });
    const second = white.send("table.hint", { table, seq: 4 });
    expect(await first).toMatchObject({ code: "stale" });
    await white.play(table, 1, "e4");
    expect(await second).toMatchObject({ code: "stale" });
    expect(hintsIn(white, table)).toEqual([]);
  });
});
