import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import { eventually, Server } from "../support/server.ts";
import { blitz, program, seatAt } from "./fixtures.ts";

const keeper = new Server();
let other: Server;

beforeAll(async () => {
  await keeper.start();
  other = await new Server(["--database", keeper.databaseUrl]).start();
});
afterAll(async () => {
  await other.remove();
  await keeper.remove();
});

test("a bot plays at another node's table, and its stream outlasts that node", async () => {
  const robo = await program(keeper, "Robo", "bot");
  const ada = await program(other, "Ada", "board");
  const events = await robo.api.stream("GET /api/stream/event");
  const sent = await ada.api.stream("GET /api/stream/event");
  await eventually(() => new Caller(other).ok("GET /bots")).toMatchObject({ bots: [{}] });

  const unwanted = await ada.api.ok("POST /api/challenge/robo");
  await events.until("challenge", { challenge: { id: unwanted.id } });
  await robo.api.ok(`POST /api/challenge/${unwanted.id}/decline`, "reason=later");
  await sent.until("challengeDeclined", { challenge: { declineReasonKey: "later" } });

  const { id } = await ada.api.ok("POST /api/challenge/robo", { ...blitz, color: "white" });
  await events.until("challenge", { challenge: { id } });
  await robo.api.ok(`POST /api/challenge/${id}/accept`);
  await events.until("gameStart", { game: { id } });
  const [white, black] = [await seatAt(ada, id), await seatAt(robo, id)];
  await white.do("move/f2f3");
  await Promise.all([black.do("move/e7e5"), black.do("move/e7e5")]);
  await white.do("chat", "text=Hello");
  await black.lines.until("chatLine", { text: "Hello" });
  await white.do("move/g2g4");

  await other.stop();
  await eventually(() => black.error("move/d8h4")).toBeUndefined();
  await black.until({ moves: "f2f3 e7e5 g2g4 d8h4", status: "mate" });
  await events.until("gameFinish", { game: { id, winner: "black" } });
  expect(events.of("gameStart")).toHaveLength(1);
});
