// A block keeps two people apart, by whichever way they could come to one table.
import { afterAll, beforeAll, expect, test } from "vitest";
import { program } from "../lichess/fixtures.ts";
import { Caller, whiteWins } from "../support/caller.ts";
import { matched, type Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

async function person() {
  const caller = await new Caller(server).asGuest();
  const player = await caller.player();
  await player.do("lobby.watch", { listed: false });
  const relate = (other: Pick<Player, "account">, kind: string) =>
    caller.ok(`PUT /account/relations/${other.account.id}`, { kind });
  return Object.assign(player, { caller, relate });
}

const invite = (side: number, { account }: Player) => ({
  side,
  occupant: "invite",
  account: account.id,
});
const me = { side: 1, occupant: "me" };
const trio = { rules: "classic", sides: "135" };
const mine = (player: Player) => player.last("lobby")?.mine.map(({ id }: { id: string }) => id);

test("a mute leaves a block standing", async () => {
  const [ann, pest] = [await person(), await person()];
  for (const kind of ["mute", "block", "mute"]) await ann.relate(pest, kind);
  expect((await ann.caller.ok("GET /account/relations")).relations).toEqual([
    { account: pest.account, kind: "block" },
  ]);
});

test("a block ends the challenges and seats of each at the other's tables, but no game", async () => {
  const [ann, pest, friend] = [await person(), await person(), await person()];
  const game = await ann.create({ rules: "chess" });
  await pest.join(game);
  const received = await pest.create({ rules: "chess", seats: [me, invite(2, ann)] });
  const sent = await ann.create({ rules: "chess", seats: [me, invite(2, pest)] });
  const theirs = await pest.create({ ...trio, seats: [me, invite(3, ann)] });
  const ours = await ann.create(trio);
  await pest.join(ours);
  const friendly = await friend.create({ rules: "chess", seats: [me, invite(2, ann)] });

  await ann.relate(pest, "block");
  await eventually(() => mine(ann)).toEqual([friendly, ours, game]);
  await eventually(() => mine(pest)).toEqual([theirs, game]);
  expect(pest.log(received).at(-1)?.reason).toBe("declined");
  expect(ann.log(sent).at(-1)?.reason).toBe("host");
});

test("neither can sit down at a table that the other hosts or sits at, until the block ends", async () => {
  const [ann, pest, friend] = [await person(), await person(), await person()];
  const played = await whiteWins(ann, pest);
  await ann.relate(pest, "block");
  const hosted = await ann.create({ rules: "chess", seats: [] });
  const joined = await friend.create(trio);
  await ann.join(joined);
  const kept = await friend.create({ ...trio, seats: [me, invite(3, ann)] });
  for (const table of [hosted, joined, kept]) {
    expect((await pest.send("table.sit", { table })).code).toBe("not-allowed");
  }
  const table = await pest.create({ rules: "chess" });
  expect((await ann.send("table.sit", { table, side: 2 })).code).toBe("not-allowed");
  for (const each of [ann, pest]) {
    expect((await each.send("table.rematch", { table: played })).code).toBe("no-such-account");
  }

  await ann.caller.ok(`DELETE /account/relations/${pest.account.id}`);
  await pest.do("table.sit", { table: hosted });
});

test("a program cannot challenge, or accept its way to, someone who blocks it", async () => {
  const [ann, friend] = [await person(), await person()];
  const { owner, api } = await program(server, "Pest", "board");
  const table = await friend.create({
    ...trio,
    seats: [invite(3, ann), { side: 5, occupant: "invite", account: owner.account.id }],
  });
  await ann.join(table);
  await ann.relate(owner, "block");
  const error = async (line: string) => (await api.call(line, {})).body.error;
  expect(await error(`POST /api/challenge/${table}/accept`)).toContain("cannot be seated");
  expect(await error(`POST /api/challenge/${ann.account.id}`)).toContain("cannot be invited");
});

test("a block counts for a seek that was made before it", async () => {
  const [ann, pest, first, second] = [
    await person(),
    await person(),
    await person(),
    await person(),
  ];
  const seek = { ...trio, fill_after_s: 3600 };
  for (const each of [ann, pest]) await each.do("seek.start", seek);
  await ann.relate(pest, "block");
  for (const each of [first, second]) await each.do("seek.start", seek);
  const table = await matched(ann);
  expect([await matched(first), await matched(second)]).toEqual([table, table]);
  expect(pest.last("seek.ended")).toBeUndefined();
});
