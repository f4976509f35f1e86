import { afterAll, beforeAll, expect, test } from "vitest";
import { aiSeats, ME } from "../seats/fixtures.ts";
import type { Message } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { gameBetween, type Program, program, seatAt } from "./fixtures.ts";

const server = new Server();
const pairs = { variant: "classic", sides: "14v25v36" };
let people: [Program, Program, Program, ...Program[]];

beforeAll(async () => {
  await server.start();
  const names = ["Ada", "Ben", "Cat", "Dan", "Eve", "Fay"];
  people = (await Promise.all(names.map((it) => program(server, it, "board")))) as typeof people;
});
afterAll(() => server.remove());

test("a challenge keeps a rival's seat, or an ally's if it asks for one", async () => {
  const [ada, ben] = people;
  expect((await gameBetween(ada, ben, pairs)).black.full.side).toBe(2);
  const { black } = await gameBetween(ada, ben, { ...pairs, ally: true });
  expect(black.full).toMatchObject({ side: 4, sides: pairs.sides });
  expect(black.full.state.seats.map((seat: Message) => seat.team)).toEqual([1, 2, 3, 1, 2, 3]);

  const refused = await ada.api.call("POST /api/challenge/ben", { variant: "classic", ally: true });
  expect(refused.body.error).toContain("no seat for an ally");
});

test("the room of a team reaches its streams, and no rival's", async () => {
  const [ada, ben, cat] = people;
  const seats = [ME, ...aiSeats("356")];
  const id = await (await ada.owner.player()).create({
    rules: "classic",
    sides: pairs.sides,
    seats,
  });
  for (const each of [cat, ben]) await (await each.owner.player()).join(id);
  const [own, ally, rival] = [await seatAt(ada, id), await seatAt(ben, id), await seatAt(cat, id)];

  await own.do("chat", { room: "team", text: "take the core" });
  await own.do("chat", { text: "good luck" });
  for (const each of [ally, rival]) await each.lines.until("chatLine", { text: "good luck" });
  expect(ally.lines.of("chatLine").map((line) => line.room)).toEqual(["team", "player"]);
  expect(rival.lines.of("chatLine")).toHaveLength(1);

  const read = ({ api, base }: Program, query = "") => api.ok(`GET ${base}/${id}/chat${query}`);
  expect(await read(ben, "?room=team")).toEqual([{ text: "take the core", user: "Ada" }]);
  expect(await read(cat, "?room=team")).toEqual([]);
  expect(await read(cat)).toEqual([{ text: "good luck", user: "Ada" }]);
  const outsider = await people[3]?.api.refusal(`GET ${ada.base}/${id}/chat?room=team`);
  expect(outsider).toBe("not-found");
});

test("two parties of three are seated against each other", async () => {
  const seek = { variant: "classic", sides: "135v246", time: 5, increment: 3, partySize: 3 };
  const streams = [];
  for (const [i, { api }] of people.entries()) {
    streams.push(await api.stream("POST /api/board/seek", { ...seek, party: i < 3 ? "a" : "b" }));
  }
  for (const stream of streams) await eventually(() => stream.ended).toBe(true);

  const teams = [];
  for (const { api } of people) {
    const { nowPlaying } = await api.ok("GET /api/account/playing");
    teams.push(nowPlaying.find((game: Message) => game.sides === seek.sides).side % 2);
  }
  expect(["000111", "111000"]).toContain(teams.join(""));

  const byDays = { ...pairs, days: 1, party: "a" };
  expect(await people[0].api.refusal("POST /api/board/seek", byDays)).toBe("malformed-request");
});
