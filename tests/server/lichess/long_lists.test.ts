import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { blitz, type Program, program } from "./fixtures.ts";

const server = new Server();
let robo: Program;

beforeAll(async () => {
  await server.start();
  robo = await program(server, "Robo", "bot");
});
afterAll(() => server.remove());

function guests(count: number): Promise<Caller[]> {
  return Promise.all(Array.from({ length: count }, () => new Caller(server).asGuest()));
}

function rate({ account }: Caller, rating: number, rules = "chess/1", speed = "blitz") {
  return `insert into ratings
    values ('${account.id}', '${rules}', '${speed}', ${rating}, 50, 0.06, false, 20, now());`;
}

test("each of many challenges has its challenger's rating, and is streamed oldest first", async () => {
  const rivals = await guests(60);
  server.sql(rivals.map((rival, i) => rate(rival, 1000 + i)).join(""));
  const ratings = new Map<string, number>();
  for (const [i, rival] of rivals.entries()) {
    ratings.set((await rival.ok("POST /api/challenge/Robo", blitz)).id, 1000 + i);
  }
  const listed: Message[] = (await robo.api.ok("GET /api/challenge")).in;
  const rated = listed.map(({ id, challenger }) => [id, challenger.rating] as const);
  expect(new Map(rated)).toEqual(ratings);

  const events = await robo.api.stream("GET /api/stream/event");
  await eventually(() => events.all.length).toBe(60);
  expect(events.all.map(({ challenge }) => [challenge.id, challenge.challenger.rating])).toEqual(
    rated.toReversed(),
  );
  events.hangUp();
});

test("the most urgent games are listed, and all that wait for a move are counted", async () => {
  const [rival] = (await guests(1)) as [Caller];
  server.sql(rate(rival, 1234));
  const start = async (color: string, limit: number) => {
    const terms = { ...blitz, color, "clock.limit": limit };
    const { id } = await rival.ok("POST /api/challenge/Robo", terms);
    await robo.api.ok(`POST /api/challenge/${id}/accept`);
    return id;
  };
  const [due, soonest] = [await start("black", 300), await start("black", 240)];
  await start("white", 180);
  await start("black", 360);
  expect(await robo.api.ok("GET /api/account/playing?nb=2")).toMatchObject({
    nbMyTurn: 3,
    nowPlaying: [soonest, due].map((gameId) => ({ gameId, opponent: { rating: 1234 } })),
  });
});

test("every leaderboard is listed that has a member on it", async () => {
  const ada = await new Caller(server).register("Ada");
  const boards = ["asgard/2 rapid", "chess/1 bullet", "chess/1 rapid", "rubik/2 bullet"];
  server.sql(boards.map((board) => rate(ada, 1500, ...board.split(" "))).join(""));
  server.sql(rate(robo.owner, 2000, "hodge/2"));
  const listed = async (query: string) =>
    (await ada.ok(`GET /leaderboards${query}`)).leaderboards.map(
      ({ rules, speed }: Message) => `${rules} ${speed}`,
    );
  expect(await listed("")).toEqual(boards);
  expect(await listed("?speed=bullet")).toEqual(["chess/1 bullet", "rubik/2 bullet"]);
});

test("an arrival writes only its own row, and a renewal keeps a whole crowd online", async () => {
  const crowd = await guests(250);
  const streams = await Promise.all(crowd.map((guest) => guest.stream("GET /api/stream/event")));
  const online = () => server.sql("select count(*) from online_accounts where lapses_at > now()");
  await eventually(online).toBe("250");
  server.sql("update online_accounts set lapses_at = now()");
  await eventually(online).toBe("250");

  const [late] = (await guests(1)) as [Caller];
  streams.push(await late.stream("GET /api/stream/event"));
  await eventually(online).toBe("251");
  const writtenWithIt = `select count(*) from online_accounts where lapses_at =
    (select lapses_at from online_accounts where account_id = '${late.account.id}')`;
  expect(server.sql(writtenWithIt)).toBe("1");
  for (const stream of streams) stream.hangUp();
  await eventually(() => server.sql("select count(*) from online_accounts")).toBe("0");
});
