import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Message } from "../../server/support/player.ts";
import { Client } from "./client.ts";
import { comingBack } from "./coming_back.ts";
import { password, type Site } from "./site.ts";
import { staff } from "./staff.ts";
import { repeat } from "./stopwatch.ts";
import { tournaments } from "./tournaments.ts";

// Each journey uses some features, and the site's stopwatch times them. "(grows)" marks a feature
// whose job is ten times as large on the larger site.

const ROUNDS = [1, 2, 3, 4, 5];

const READS = [
  "GET /healthz",
  "GET /readyz",
  "GET /diagnostics",
  "GET /metrics",
  "GET /api/v1/sets",
  "GET /api/v1/session",
  "GET /api/v1/account/tokens",
  "GET /api/v1/account/relations (grows)",
  "GET /api/v1/account/groups (grows)",
  "GET /api/v1/groups/{group} (grows)",
  "GET /api/v1/account/export (grows)",
  "GET /api/v1/players/{player} (grows)",
  "GET /api/v1/players/{player}/games",
  "GET /api/v1/players/{player}/games?rules=hodge (grows)",
  "GET /api/v1/players/{player}/games.pgn?limit=100",
  "GET /api/v1/leaderboards",
  "GET /api/v1/leaderboards?rules=chess&speed=blitz",
  "GET /api/v1/bots (grows)",
  "GET /api/bot/online?nb=50",
  "GET /api/account",
  "GET /api/account/playing",
  "GET /api/user/{username}",
  "GET /api/users/status?ids={ids}",
  "GET /api/challenge (grows)",
];

async function reads({ veteran, group, crowd, size }: Site) {
  const ids = crowd.slice(0, 100).map(({ account }) => account.id);
  const fields = { group, player: "Veteran", username: "Veteran", ids };
  for (const route of READS) await repeat(() => veteran.call(route, fields));
  const lines = size.ownLiveGames + size.ownChallenges;
  await repeat(async () => (await veteran.stream("GET /api/stream/event (grows)", lines))());
  await repeat(() => veteran.send("ping"));
  await repeat(() => veteran.send("lobby.watch (grows)"));
  await repeat(() => veteran.send("lobby.unwatch"));
  const body = { rules: "chess", actions: ["e4"] };
  await repeat(() => veteran.call("POST /api/v1/analysis", { body }));
}

async function newcomers({ server, stopwatch, bot }: Site) {
  for (const round of [1, 2, 3]) {
    const client = Object.assign(new Client(server.url), { stopwatch });
    const login = { body: { name: `Newcomer${round}`, password } };
    await client.call("POST /api/v1/session");
    await client.connect();
    await client.send("lobby.watch");
    await client.send("lobby.watch (filtered)", { filter: { game: "cube", show: "open" } });
    await client.call("POST /api/v1/register", login);
    const made = { body: { label: "a bot", scopes: ["play"] } };
    const { id: token, secret } = await client.call("POST /api/v1/account/tokens", made);
    await client.call("POST /api/token/test", { body: secret });
    await client.call("DELETE /api/v1/account/tokens/{token}", { token });
    const account = bot.account.id;
    const block = { account, body: { kind: "block" } };
    await client.call("PUT /api/v1/account/relations/{account}", block);
    await client.call("DELETE /api/v1/account/relations/{account}", { account });
    await client.call("POST /api/v1/reports", { body: { account, reason: "rude" } });
    await client.call(round === 1 ? "POST /api/v1/account/bot" : "POST /api/bot/account/upgrade");
    const change = { body: { password, new_password: password } };
    await client.call("PUT /api/v1/account/password", change);
    await client.call(round === 1 ? "DELETE /api/v1/session" : "DELETE /api/v1/sessions");
    await client.call("POST /api/v1/login", login);
    await client.call("POST /api/v1/account/delete", { body: { password } });
  }
}

async function waitingTables({ veteran, bot }: Site) {
  for (const _ of ROUNDS) {
    const seats = [{ side: 2, occupant: "invite", account: bot.account.id }];
    const terms = { rules: "classic", ready_check: true, seats };
    const { table } = await veteran.send("table.create", terms);
    await bot.send("table.decline", { table });
    await veteran.send("table.sit", { table });
    await veteran.send("table.ready", { table, ready: true });
    await veteran.send("table.seat-ai", { table, side: 3 });
    await veteran.send("table.vacate", { table, side: 3 });
    const { id: group } = await veteran.call("POST /api/v1/groups", { body: { name: "Cup" } });
    await veteran.call("PUT /api/v1/groups/{group}/tables/{table}", { group, table });
    await veteran.call("DELETE /api/v1/groups/{group}/tables/{table}", { group, table });
    await veteran.call("DELETE /api/v1/groups/{group}", { group });
    await veteran.send("table.close", { table });
  }
}

async function shortGames(site: Site) {
  const { veteran, bot } = site;
  for (const _ of ROUNDS) {
    const actions = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ");
    const { table, seq } = await site.play([veteran, bot], { actions });
    await veteran.send("table.claim", { table, seq });
    const rematch = await veteran.send("table.rematch", { table });
    await bot.send("table.rematch", { table });
    await bot.send("table.abort", { table: rematch.table });
    const second = await site.play([veteran, bot], { actions: ["e4", "e5"] });
    await veteran.send("table.hint", { table: second.table, seq: second.seq });
    await veteran.send("table.resign", { table: second.table });
  }
}

async function lichessGames({ veteran, bot }: Site) {
  const challenge = (from: Client, to: Client) => {
    const fields = { username: to.account.name, body: { color: "white" } };
    return from.call("POST /api/challenge/{username}", fields);
  };
  for (const _ of [1, 2, 3]) {
    await bot.call("POST /api/challenge/{id}/decline", await challenge(veteran, bot));
    await bot.call("POST /api/challenge/{id}/cancel", await challenge(bot, veteran));
    for (const [own, rival, base] of [
      [veteran, bot, "/api/board/game"],
      [bot, veteran, "/api/bot/game"],
    ] as const) {
      const { id } = await challenge(own, rival);
      await rival.call("GET /api/challenge/{id}/show", { id });
      await rival.call("POST /api/challenge/{id}/accept", { id });
      const close = await own.stream(`GET ${base}/stream/{id}`, 1, { id });
      const post = (request: string, fields: Message = {}) =>
        own.call(`POST ${base}/{id}/${request}`, { id, ...fields });
      await post("move/{move}", { move: "e2e4" });
      await rival.send("table.act", { table: id, seq: 6, action: "e5" });
      await post("chat", { body: { text: "Good luck" } });
      await own.call(`GET ${base}/{id}/chat`, { id });
      for (const offer of ["draw", "takeback"]) await post(`${offer}/{accept}`, { accept: "yes" });
      for (const claim of ["claim-victory", "claim-draw"]) await post(claim, { refused: true });
      await post("resign");
      close();
      await post("abort", await own.call("POST /api/challenge/ai", { body: { color: "white" } }));
    }
  }
}

async function longGames({ long }: Site) {
  for (const [family, { table, players }] of Object.entries(long)) {
    const [first, second] = players as [Client, Client];
    const watch = async (state: string) => {
      await first.send(`table.watch (${state} ${family}, grows)`, { table });
      await first.send("table.unwatch", { table });
    };
    const stream = `GET /api/board/game/stream/{id} (${family}, grows)`;
    await repeat(() => watch("live"));
    await repeat(async () => (await first.stream(stream, 1, { id: table }))());
    for (const _ of ROUNDS) {
      await first.send("table.auto-claim", { table, enabled: true });
      const { seq } = await first.send("table.auto-claim", { table, enabled: false });
      await first.send("table.offer", { table, seq, offer: "stop" });
      await second.send("table.reject-offer", { table, offer: "stop" });
    }
    for (const player of players.slice(1)) await player.send("table.resign", { table });
    await repeat(() => watch("finished"));
    await first.call(`GET /api/v1/tables/{table}/review (${family}, grows)`, { table });
    const exports = ["/api/v1/tables/{table}/game.json"];
    if (family === "chess") exports.push("/api/v1/tables/{table}/game.pgn", "/game/export/{table}");
    for (const route of exports) {
      await repeat(() => first.call(`GET ${route} (${family}, grows)`, { table }));
    }
    await repeat(() => first.call("GET /api/v1/tables/{table}/result", { table }));
  }
}

async function chat({ veteran, group, crowd }: Site) {
  const chat = `group:${group}`;
  await repeat(async () => {
    await veteran.send("chat.leave", { chat });
    await veteran.send("chat.join", { chat });
  });
  for (const _ of ROUNDS) await veteran.send("chat.say", { chat, text: "Hello" });
  const listeners = crowd.slice(0, crowd.length / 4);
  await Promise.all(listeners.map((guest) => guest.send("chat.join", { chat })));
  for (const _ of ROUNDS) await veteran.send("chat.say (grows)", { chat, text: "Hello all" });
}

async function arrivals(site: Site) {
  for (const _ of [...ROUNDS, ...ROUNDS]) {
    const guest = await site.guest();
    await site.stopwatch.time("a stream opens, until its account is online", async () => {
      await guest.stream("GET /api/stream/event", 1);
      await guest.call("GET /api/users/status?ids={id}", guest.account);
    });
  }
}

async function seeks({ veteran, crowd, stopwatch }: Site) {
  const seekers = crowd.slice(0, -6);
  const choosy = { body: { time: 5, increment: 0, ratingRange: "2900-3000" } };
  const seek = (client: Client) => client.stream("POST /api/board/seek", 1, choosy);
  const closers: (() => void)[] = [];
  for (let i = 0; i < seekers.length; i += 50) {
    closers.push(...(await Promise.all(seekers.slice(i, i + 50).map(seek))));
  }
  for (const _ of ROUNDS) {
    (await seek(veteran))();
    await veteran.send("seek.start", { rules: "chess" });
    await veteran.send("seek.cancel");
  }
  for (const _ of [1, 2, 3]) {
    let longest = 0;
    for (const end = performance.now() + 300; performance.now() < end; await setTimeout(1)) {
      const begun = performance.now();
      await seekers[0]?.send("ping");
      longest = Math.max(longest, performance.now() - begun);
    }
    stopwatch.note("the longest ping while a crowd's seeks find nobody (grows)", longest);
  }
  for (const close of closers) close();
  const matched = (guest: Client) => [
    guest.hear("seek.ended"),
    guest.send("seek.start", { rules: "chess" }),
  ];
  await stopwatch.time("a crowd seeks, until all have a table (grows)", () =>
    Promise.all(seekers.flatMap(matched)),
  );
}

function deletion({ bot }: Site) {
  return bot.call("POST /api/v1/account/delete (with games, grows)", { body: { password } });
}

async function operator({ server, stopwatch, veteran, crowd }: Site) {
  const admin = async (feature: string, ...words: string[]) => {
    const verb = feature.split(" ")[0] ?? "";
    const run = await stopwatch.time(`admin ${feature}`, () => server.admin(verb, ...words));
    if (run.status !== 0) throw new Error(`admin ${feature}: ${run.error ?? run.stderr}`);
  };
  const culprit = crowd[0]?.account.id;
  for (const round of [1, 2, 3]) {
    for (const list of ["tables", "nodes", "sanctions", "reports"]) await admin(`${list} (grows)`);
    for (const verb of ["mute", "unmute", "ban", "unban"]) await admin(verb, culprit);
    await admin("close-report", `report${round}0`);
    await admin("announce", "Back soon");
  }
  const { table } = await veteran.send("table.create", { rules: "chess" });
  await admin("end-table (waits for a poll)", table);
  for (const _ of [1, 2, 3]) await admin("reset-password", "Veteran");
  await admin("expire (grows)");
  const file = join(server.data, "backup");
  await admin("backup (grows)", file);
  await server.stop();
  await admin("restore (grows)", file, "--replace");
}

/** In this order, since the later ones change the site. */
export const journeys = [
  reads,
  newcomers,
  waitingTables,
  shortGames,
  lichessGames,
  longGames,
  chat,
  arrivals,
  tournaments,
  comingBack,
  staff,
  deletion,
  seeks,
  operator,
];
