import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, password, unexercised, whiteWins } from "../support/caller.ts";
import { Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

const caller = () => new Caller(server);
const sessionEnded = 4001;

/** Every row of every table, as text. */
const everythingStored = () =>
  server.sql(`select query_to_xml('select * from ' || tablename, false, false, '')
              from pg_tables where schemaname = 'public'`);

/** A second client with the cookie that the first has now. */
function copyOf(original: Caller): Caller {
  return Object.assign(caller(), { cookie: original.cookie });
}

test("a guest who registers keeps its id and games, and gets a new cookie", async () => {
  const ada = await caller().asGuest();
  const { id } = ada.account;
  const player = await ada.player();
  const table = await whiteWins(player, await new Player(server).connect());
  const asGuest = copyOf(ada);

  await ada.register("Ada");
  expect(await ada.ok("GET /session")).toEqual({ account: { id, name: "Ada", guest: false } });
  expect((await ada.ok("GET /players/ada/games")).games).toMatchObject([{ table }]);
  expect(await asGuest.refusal("GET /session")).toBe("unauthenticated");
  await eventually(() => player.closeCode).toBe(sessionEnded);
  expect(await ada.refusal("POST /register", { name: "Ada2", password })).toBe(
    "already-registered",
  );
});

test("of six who race for one name in different letter case, one gets it", async () => {
  const names = ["grace", "Grace", "GRACE", "gRace", "grAce", "gracE"];
  const guests = await Promise.all(names.map(() => caller().asGuest()));
  const refusals = await Promise.all(
    guests.map((guest, i) => guest.refusal("POST /register", { name: names[i], password })),
  );
  expect(refusals.filter((code) => code === "name-taken")).toHaveLength(5);
  const winner = guests[refusals.indexOf(undefined)];
  expect((await caller().logIn(" GRACe ")).account).toEqual(winner?.account);
});

test("an unfit name or password is refused with its cause", async () => {
  const guest = await caller().asGuest();
  const names = ["ab", "a".repeat(21), "Calm Otter", "Аda", "<b>x", "a\0bc", "-abc", "Deleted"];
  for (const name of names) {
    expect(await guest.refusal("POST /register", { name, password }), name).toBe("invalid-name");
  }
  for (const weak of ["1234567", "ééééééé", "x".repeat(201), "LONGNAME"]) {
    const wanted = { name: "Longname", password: weak };
    expect(await guest.refusal("POST /register", wanted)).toBe("weak-password");
  }
  const unusual = { name: "Longname", password: "nul \0 and ♞ count" };
  await guest.ok("POST /register", unusual);
  expect(await guest.refusal("POST /login", { ...unusual, password: "nul \0" })).toBeDefined();
  await guest.ok("POST /login", unusual);
});

test("an unknown name and a wrong password get the same answer", async () => {
  await caller().register("Edsger");
  const wrong = await caller().call("POST /login", { name: "Edsger", password: "not this one" });
  expect(wrong.body.code).toBe("wrong-credentials");
  for (const name of ["Nobody", "' or true --\0"]) {
    expect(await caller().call("POST /login", { name, password })).toEqual({
      ...wrong,
      headers: { ...wrong.headers, "x-request-id": expect.any(String) },
    });
  }
});

test("logging in replaces the login, and logging out ends only that one", async () => {
  const home = await caller().register("Barbara");
  const work = await caller().asGuest();
  const [guest, guestSocket] = [copyOf(work), await work.socket()];
  await work.logIn("Barbara");
  expect(await guest.refusal("GET /session")).toBe("unauthenticated");
  await eventually(() => guestSocket.closeCode).toBe(sessionEnded);

  const [stale, workSocket, atHome] = [copyOf(work), await work.socket(), await home.player()];
  const reply = await work.call("DELETE /session");
  expect(reply.headers["set-cookie"]?.[0]).toContain("sixfold-session=; Path=/; Max-Age=0;");
  expect(await stale.refusal("GET /session")).toBe("unauthenticated");
  await eventually(() => workSocket.closeCode).toBe(sessionEnded);
  await atHome.do("ping");
});

test("logging out everywhere ends every login, token and socket", async () => {
  const home = await caller().register("Donald");
  const others = [copyOf(home), await caller().logIn("Donald"), await home.withToken("play")];
  const sockets = await Promise.all(others.map((other) => other.socket()));
  await home.ok("DELETE /sessions");
  for (const other of others) expect(await other.refusal("GET /session")).toBe("unauthenticated");
  for (const socket of sockets) await eventually(() => socket.closeCode).toBe(sessionEnded);
});

test("a change of password needs the old one, and ends the other logins", async () => {
  const home = await caller().register("Frances");
  const work = await caller().logIn("Frances");
  const socket = await work.socket();
  const change = { password, new_password: "battery staple" };
  const line = "PUT /account/password";
  expect(await home.refusal(line, { ...change, password: "a guess" })).toBe("wrong-credentials");
  expect(await home.refusal(line, { ...change, new_password: "short" })).toBe("weak-password");
  expect(await (await caller().asGuest()).refusal(line, change)).toBe("not-registered");

  await home.ok(line, change);
  await home.ok("GET /session");
  expect(await work.refusal("GET /session")).toBe("unauthenticated");
  await eventually(() => socket.closeCode).toBe(sessionEnded);
  const login = { name: "Frances", password };
  expect(await work.refusal("POST /login", login)).toBe("wrong-credentials");
  await work.ok("POST /login", { ...login, password: change.new_password });
});

test("a change of password gives a new cookie, and a copy of the old one is worthless", async () => {
  const owner = await caller().register("Taher");
  const thief = copyOf(owner);
  const socket = await thief.socket();
  await owner.ok("PUT /account/password", { password, new_password: "battery staple" });
  expect(await thief.refusal("GET /session")).toBe("unauthenticated");
  await eventually(() => socket.closeCode).toBe(sessionEnded);
  expect((await owner.socket()).hello?.account.name).toBe("Taher");
  expect((await owner.ok("GET /account/export")).logins).toHaveLength(1);
});

test("a change of password ends the API tokens, unless their owner keeps them", async () => {
  const owner = await caller().register("Radia");
  const token = await owner.withToken("play");
  const line = "PUT /account/password";
  await owner.ok(line, { password, new_password: "battery staple", keep_tokens: true });
  const socket = await token.socket();
  expect(socket.hello?.account).toEqual(owner.account);

  await owner.ok(line, { password: "battery staple", new_password: password });
  expect(await token.refusal("GET /session")).toBe("unauthenticated");
  await eventually(() => socket.closeCode).toBe(sessionEnded);
  expect((await owner.ok("GET /account/tokens")).tokens).toEqual([]);
});

const accented = "Grüße aus Köln";
const forms = [accented.normalize("NFC"), accented.normalize("NFD"), "Gr\u00fcße aus Ko\u0308ln"];

test("a password is the same whether its letters are composed or not", async () => {
  for (const [i, chosen] of forms.entries()) {
    const name = `Konrad${i}`;
    await (await caller().asGuest()).ok("POST /register", { name, password: chosen });
    for (const typed of forms) await caller().ok("POST /login", { name, password: typed });
    const plain = { name, password: "Gruße aus Koln" };
    expect(await caller().refusal("POST /login", plain)).toBe("wrong-credentials");
  }
  const short = { name: "Konrad", password: "éééé".normalize("NFD") };
  expect(await (await caller().asGuest()).refusal("POST /register", short)).toBe("weak-password");
});

test("a password that was hashed as it was typed goes on working", async () => {
  await caller().register("Heinz");
  const [composed, decomposed, mixed] = forms;
  const stored = {
    "$argon2id$v=19$m=65536,t=2,p=1$RKdH6bqWHFbpFGie8QRt7w$3BFDFQ05v5q9opnecUntV/tV/IN3pwCAElVV3nhuHXc":
      [composed, decomposed],
    "$argon2id$v=19$m=65536,t=2,p=1$Vr4lYYGtunYxpvbn0Ns1TA$UMEUaEqet3yVYJ4d+Jqh8o+WUokiuNGhSgEF0/r/Jlk":
      [mixed],
  };
  for (const [hash, accepted] of Object.entries(stored)) {
    server.sql(`update accounts set password_hash = '${hash}' where name = 'Heinz'`);
    for (const typed of accepted)
      await caller().ok("POST /login", { name: "Heinz", password: typed });
  }
});

test("a name is found in any letter case, wherever it can be typed", async () => {
  const { account } = await caller().register("McCarthy");
  const other = await caller().register("Minsky");
  expect((await caller().logIn("mccarthy")).account).toEqual(account);
  expect((await other.ok("GET /players/MCCARTHY")).account).toEqual(account);
  await other.ok("GET /players/mcCARTHY/games");
  expect((await other.ok("GET /api/user/MCCARTHY")).username).toBe("McCarthy");
  expect(await other.ok("GET /api/users/status?ids=MCCARTHY")).toMatchObject([
    { name: "McCarthy" },
  ]);
  const challenge = await other.ok("POST /api/challenge/MCCARTHY", "");
  expect(challenge.destUser.name).toBe("McCarthy");
  for (const verb of ["mute", "unmute", "ban", "unban", "reset-password"]) {
    expect(server.admin(verb, "mCcARTHY").stderr, verb).toBe("");
  }
});

test("an API token opens a socket until its owner revokes it", async () => {
  const owner = await caller().register("Leslie");
  const bot = await owner.withToken("play", "read");
  const socket = await bot.socket();
  expect(socket.hello?.account).toEqual(owner.account);
  expect(await bot.refusal("POST /session")).toBe("missing-scope");
  const { tokens } = await owner.ok("GET /account/tokens");
  expect(tokens).toMatchObject([{ label: "a bot", scopes: ["read", "play"] }]);

  const asCookie = caller();
  asCookie.cookie = `sixfold-session=${bot.headers.authorization?.split(" ")[1]}`;
  expect(await asCookie.refusal("GET /account/export")).toBe("unauthenticated");
  const stranger = await caller().asGuest();
  await stranger.ok(`DELETE /account/tokens/${tokens[0].id}`);
  await bot.ok("GET /session");
  const wanted = { label: "x", scopes: ["read"] };
  expect(await stranger.refusal("POST /account/tokens", wanted)).toBe("not-registered");
  for (const scopes of [[], ["admin"], [1], "read"]) {
    expect(await owner.refusal("POST /account/tokens", { ...wanted, scopes })).toBe(
      "malformed-request",
    );
  }

  await owner.ok(`DELETE /account/tokens/${tokens[0].id}`);
  await eventually(() => socket.closeCode).toBe(sessionEnded);
  expect(await bot.socket()).toEqual({ refusal: "unauthenticated" });
});

test("no password or token is stored or logged", async () => {
  const member = await caller().register("Whitfield");
  const bot = await member.withToken("read");
  const secrets = [password, member.cookie.split("=")[1], bot.headers.authorization?.split(" ")[1]];
  const kept = everythingStored() + server.log;
  for (const secret of secrets) expect(kept).not.toContain(secret);
  expect(kept).toContain("$argon2id$v=19$m=65536,t=2,p=1$");
});

/** A member who has done some of everything, with a rival. */
async function busyMember(name: string) {
  const [member, rival] = [
    await caller().register(name),
    await caller().register(`${name.length}-rival`),
  ];
  const [player, opponent] = [await member.player(), await rival.player()];
  const won = await whiteWins(player, opponent, { rated: true, listed: false });
  const lost = await whiteWins(opponent, player);
  const group = await member.ok("POST /groups", { name: "Tuesdays" });
  for (const chat of [`table:${won}`, `group:${group.id}`]) {
    await player.do("chat.join", { chat });
    await player.do("chat.say", { chat, text: `regards from ${name}` });
  }
  await member.withToken("read");
  await member.ok(`PUT /account/relations/${rival.account.id}`, { kind: "mute" });
  await member.ok("POST /reports", { account: rival.account.id, reason: "too good" });
  await rival.ok("POST /reports", { account: member.account.id, reason: "too good" });
  return { member, rival, player, opponent, won, lost };
}

test("the export holds all that the account has done", async () => {
  const { member, rival, won, lost } = await busyMember("Margaret");
  const data = await member.ok("GET /account/export");
  expect(data).toMatchObject({
    account: member.account,
    logins: [{}],
    tokens: [{ label: "a bot" }],
    ratings: [{ speed: "blitz", games: 1 }],
    games: [{ table: lost }, { table: won }],
    relations: [{ account: rival.account, kind: "mute" }],
    groups: [{ name: "Tuesdays" }],
    chat: [{ room: `players:${won}`, text: "regards from Margaret" }, {}],
    reports: [{ account: rival.account.id, reason: "too good" }],
  });
  expect(data.tables.sort()).toEqual([won, lost].sort());
});

test("deletion leaves no trace of the account, and its opponent's games still replay", async () => {
  const { member, rival, player, opponent, won } = await busyMember("Katherine");
  const { id } = member.account;
  const line = "POST /account/delete";
  expect(await member.refusal(line, {})).toBe("malformed-request");
  expect(await member.refusal(line, { password: "a guess" })).toBe("wrong-credentials");
  const table = await player.create({ rules: "chess", seats: [] });
  expect(await member.refusal(line, { password })).toBe("still-playing");
  await player.do("table.close", { table });
  const joined = await opponent.create({ rules: "chess" });
  await player.join(joined);
  expect((await member.call(line, { password })).body).toEqual({
    code: "still-playing",
    message: `your game of Chess with ${rival.account.name} is still on: finish it first`,
  });
  await player.do("table.resign", { table: joined });

  expect(everythingStored()).toContain("Katherine");
  await member.ok(line, { password });
  expect(everythingStored()).not.toMatch(new RegExp(`Katherine|${id}`));
  await eventually(() => player.closeCode).toBe(sessionEnded);
  expect(await rival.refusal("GET /players/Katherine")).toBe("not-found");

  const deleted = { id: "deleted", name: "Deleted player", guest: true };
  const watcher = await new Player(server).connect();
  await watcher.watch(won);
  expect(watcher.log(won)[0]?.host).toEqual(deleted);
  expect(watcher.notation(won).slice(0, 2)).toEqual(["e4", "e5"]);
  expect((await rival.ok(`GET /tables/${won}/result`)).seats).toMatchObject([
    { occupant: { account: deleted } },
    { occupant: { account: rival.account }, rating: { after: 1338 } },
  ]);
  await caller().register("Katherine");
});

test("a guest deletes its account with no password", async () => {
  const guest = await caller().asGuest();
  const { id } = guest.account;
  await guest.ok("POST /account/delete", {});
  expect(everythingStored()).not.toContain(id);
});

test("every operation on accounts has been exercised", () => {
  expect(unexercised("accounts")).toEqual([]);
});
