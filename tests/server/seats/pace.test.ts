import { afterAll, beforeAll, expect, test } from "vitest";
import { Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { aiSeats, ME } from "./fixtures.ts";

const pace = 150;
// Left to itself, level 8 would search for ten minutes.
const server = new Server(["--ai-think-ms", "600000", "--ai-pace-ms", String(pace)]);
beforeAll(() => server.start());
afterAll(() => server.remove());

test.each([1, 8])("five seats of level %i answer a person one after another", async (level) => {
  const player = await new Player(server).connect();
  const seats = [ME, ...aiSeats("23456", { level })];
  const table = await player.create({ rules: "classic", seats });
  await player.play(table, 1, "c31c32");
  await eventually(() => player.notation(table)).toHaveLength(6);

  const steps = player.log(table).filter((event) => event.type === "stepped");
  for (const [i, step] of steps.slice(1).entries()) {
    // A timer and the clock of events may round a millisecond apart.
    expect(step.at - steps[i]?.at).toBeGreaterThanOrEqual(pace - 1);
  }
});
