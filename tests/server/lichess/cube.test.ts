import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { stream } from "../bridges/mock_lichess.ts";
import { json, MockSite } from "../bridges/mock_site.ts";
import { eventually, root, Server } from "../support/server.ts";
import { blitz, gameBetween, type Program, program, seatAt } from "./fixtures.ts";

const example = join(root, "docs/examples/random_bot.mjs");
const server = new Server();
let robo: Program;
let ada: Program;

beforeAll(async () => {
  await server.start();
  robo = await program(server, "Robo", "bot");
  ada = await program(server, "Ada", "board");
});
afterAll(() => server.remove());

/** Runs the example until the test ends, and returns what it has printed. */
function runExample({ token }: Program, url = server.url): () => string {
  const env = { ...process.env, SIXFOLD_TOKEN: token };
  const child = spawn(process.execPath, [example, url], { env });
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
    });
  }
  return () => output;
}

test("a cube game is carried with its own text, and the AI fills its other seats", async () => {
  const { white, black } = await gameBetween(robo, ada, { ...blitz, variant: "classic", level: 1 });
  expect(white.full).toMatchObject({ rules: "classic/2", sides: "123456", side: 1 });
  expect(white.full.players.map(({ aiLevel }: { aiLevel?: number }) => aiLevel)).toEqual([
    ...[undefined, undefined],
    ...[1, 1, 1, 1],
  ]);
  const { legal, position } = white.full.state;
  expect(position).toBe(white.full.initialFen);
  expect(position.split(" ")).toHaveLength(8);

  await white.do(`move/${legal[0]}`);
  await black.until({ moves: legal[0], turn: 2, ply: 1 });
  await black.do("resign");
  const state = await white.until({ turn: 1, ply: 6 });
  expect(state.moves.split(" ")[1]).toBe("resign:2");
  expect(state.seats[1]).toMatchObject({ side: 2, inPlay: false });
  await white.do("resign");
});

test("draw offers stop a cube game", async () => {
  const { white, black } = await gameBetween(robo, ada, { variant: "classic", sides: "14" });
  await white.do("draw/yes");
  await black.do("draw/yes");
  await white.until({ status: "variantEnd", reason: "agreement" });
});

test("an action that could be played again is told from its repeat by its ply", async () => {
  // Version 1 gives a side three layer turns, so the same one is legal twice in a row.
  const { white, black } = await gameBetween(robo, ada, { variant: "rubik/1", level: 1 });
  const turn = white.full.state.legal.find((action: string) => /^[XYZ]\d\+$/.test(action));
  await white.do(`move/${turn}?ply=0`);
  await black.do(`move/${(await black.until({ ply: 1 })).legal[0]}`);
  expect((await white.until({ ply: 6 })).legal).toContain(turn);
  await white.do(`move/${turn}?ply=0`);
  await white.do("resign");
  expect((await black.until({ ply: 7 })).moves.split(" ").slice(6)).toEqual(["resign:1"]);
  await black.do("resign");
});

test("the example is short, and two of it play cube chess to the end", async () => {
  expect(readFileSync(example, "utf8").trimEnd().split("\n").length).toBeLessThan(60);
  const rival = await program(server, "Rival", "bot");
  const printed = [runExample(robo), runExample(rival)];
  const request = { ...blitz, variant: "classic", sides: "14", rounds: 10 };
  const { id } = await rival.api.ok("POST /api/challenge/robo", request);
  for (const output of printed) await eventually(output).toBe(`${id} is over: variantEnd\n`);
  expect((await ada.api.ok(`GET /tables/${id}/result`)).reason).not.toMatch(/timeout|abandon/);
});

test("the example plays chess too, and goes on after the server is killed", async () => {
  const output = runExample(robo);
  const challenge = async () => {
    const { id } = await ada.api.ok("POST /api/challenge/robo", { ...blitz, color: "black" });
    const status = async () => (await ada.api.ok(`GET /api/challenge/${id}/show`)).status;
    await eventually(status).toBe("accepted");
    return id;
  };
  const id = await challenge();
  await server.stop("SIGKILL");
  await server.start();
  // So its event stream is back, which would not tell of a game that ended before that.
  await challenge();
  const black = await seatAt(ada, id);
  const ply = () => (black.lines.of("gameState").at(-1) ?? black.full.state).ply;
  await eventually(ply).toBe(1);
  await black.do("move/g8f6");
  await eventually(ply).toBe(3);
  await black.do("resign");
  await eventually(output).toContain(`${id} is over: resign`);
});

test("the example gets past a refused challenge, and closes a stream that it gives up", async () => {
  const game = "GET /api/bot/game/stream/g";
  const challenge = { type: "challenge", challenge: { id: "c", direction: "in" } };
  const site = await new MockSite(json({ error: "no" }, 400))
    .on("GET /api/stream/event", stream(challenge, { type: "gameStart", game: { id: "g" } }))
    .on(game, stream({ type: "gameState", status: "started", legal: ["pass"], ply: 0 }))
    .start();
  runExample(robo, site.url);
  await site.nth(game, 2);
  await eventually(() => site.all(game)[0]?.response.closed).toBe(true);
  expect(site.all("POST /api/challenge/c/accept")).toHaveLength(1);
});
