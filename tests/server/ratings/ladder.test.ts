import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, whiteWins } from "../support/caller.ts";
import { type Message, Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const anyone = new Caller(server);
const guest = () => new Player(server).connect();
const me = { side: 1, occupant: "me" };
const ai = (level: number, side = 2) => ({ side, occupant: "ai", level });

async function ladderOf({ account }: Player, rules = "chess/1"): Promise<Message> {
  const { ladders } = await anyone.ok(`GET /players/${account.id}/ladders`);
  return ladders.find((ladder: Message) => ladder.rules === rules);
}

const gamesAt = (ladder: Message) => ladder.rungs.map((rung: Message) => rung.games).join("");

/** Resigns after a move each, and after whatever `meanwhile` does. */
async function lose(player: Player, terms: Message, meanwhile?: (at: Message) => Promise<unknown>) {
  const table = await player.create({ rules: "chess", ...terms });
  await player.play(table, 1, terms.rules ? "c31c32" : "e4");
  await eventually(() => player.notation(table).length).toBe(terms.seats.length);
  await meanwhile?.({ table, seq: player.log(table).length });
  await player.do("table.resign", { table });
  await eventually(() => player.log(table).at(-1)?.type).toBe("finished");
  await anyone.ok(`GET /tables/${table}/result`);
  return table;
}

test("a loss leads down a level, a win up, and each is a point of the graph", async () => {
  const [loser, winner] = [await guest(), await guest()];
  await lose(loser, { seats: [me, ai(2)] });
  const ladder = await ladderOf(loser);
  expect(ladder.next_level).toBe(1);
  expect(gamesAt(ladder)).toBe("01000000");
  const { series } = await anyone.ok(`GET /players/${loser.account.id}/ratings`);
  expect(series).toMatchObject([
    { rules: "chess/1", kind: "ladder", points: [{ rating: ladder.rating }] },
  ]);
  expect(new Date(series[0].points[0].at).toISOString()).toContain("T12:00:00.000Z");

  await lose(winner, { seats: [me, ai(2)] });
  server.sql(`update result_seats set score = 1 where account_id = '${winner.account.id}'`);
  const won = await ladderOf(winner);
  expect(won.next_level).toBe(3);
  expect(won.rungs[1]).toMatchObject({ level: 2, games: 1, wins: 1 });
});

test("a game with a hint, a take-back, another start or a person does not count", async () => {
  const player = await guest();
  const seats = [me, ai(1)];
  await lose(player, { seats }, (at) => player.do("table.hint", at));
  await lose(player, { seats }, async (at) => {
    await player.do("table.offer", { ...at, offer: "take-back" });
    await eventually(() => player.log(at.table).at(-1)?.type).toBe("taken-back");
    await player.play(at.table, 1, "d4");
    await eventually(() => player.notation(at.table).length).toBe(4);
  });
  await lose(player, { seats, position: "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1" });
  await whiteWins(player, await guest());
  expect(gamesAt(await ladderOf(player))).toBe("00000000");
  await lose(player, { seats });
  expect(gamesAt(await ladderOf(player))).toBe("10000000");
});

test("the cube has its own ladder, for rivals of one level", async () => {
  const player = await guest();
  const terms = { rules: "classic", sides: "135", rounds: 10 };
  await lose(player, { ...terms, seats: [me, ai(1, 3), ai(2, 5)] });
  await lose(player, { ...terms, seats: [me, ai(1, 3), ai(1, 5)] });
  expect(gamesAt(await ladderOf(player, "classic/2"))).toBe("10000000");
  expect(gamesAt(await ladderOf(player))).toBe("00000000");
});

test("rated games make a graph for their rules and speed, and casual ones none", async () => {
  const ann = await (await new Caller(server).register("Ann")).player();
  const bob = await (await new Caller(server).register("Bob")).player();
  await whiteWins(ann, bob, { rated: true });
  await whiteWins(ann, bob);
  await whiteWins(bob, ann, { rated: true });
  const { ratings } = await anyone.ok("GET /players/Ann");
  expect((await anyone.ok("GET /players/Ann/ratings")).series).toMatchObject([
    { rules: "chess/1", kind: "blitz", points: [{ rating: 1662 }, { rating: ratings[0].rating }] },
  ]);
});
