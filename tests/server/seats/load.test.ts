import { afterAll, beforeAll, expect, test } from "vitest";
import { Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { aiSeats, ME } from "./fixtures.ts";

const server = new Server(["--ai-threads", "1", "--ai-think-ms", "500", "--ai-book", "none"]);
beforeAll(() => server.start());
afterAll(() => server.remove());

test("on one thread many tables all get their moves, and are told of searches cut short", async () => {
  const host = await new Player(server).connect();
  const seats = (sides: string) => aiSeats(sides, { level: 8 });
  const tables = [
    await host.create({ rules: "classic", seats: seats("123456") }),
    await host.create({ rules: "chess", seats: seats("12") }),
  ];
  for (let count = 0; count < 6; count++) {
    tables.push(await host.create({ rules: "chess", seats: [...seats("1"), { ...ME, side: 2 }] }));
  }
  await eventually(() => tables.filter((table) => host.notation(table).length === 0)).toEqual([]);
  expect(tables.flatMap((table) => host.log(table)).some((event) => event.hurried)).toBe(true);
  for (const purpose of ["move", "exhibition"]) {
    const labels = `{engine="built-in",purpose="${purpose}"}`;
    expect(await server.metric(`hurried_thoughts_total${labels}`)).toBeGreaterThan(0);
    expect(await server.metric(`thought_wait_seconds_sum${labels}`)).toBeGreaterThan(0);
  }
});
