// Finding a game, answering one, and playing it again.
import { Caller } from "../server/support/caller.ts";
import type { Message } from "../server/support/player.ts";
import { expect, test } from "./fixtures.ts";
import { connect, startChess } from "./stage.ts";

const MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const me = { side: 1, occupant: "me" };

test("a sent challenge names its rival, and says on a later visit that it was declined", async ({
  visit,
  server,
}) => {
  const rival = await connect(server);
  const host = await visit(`/new?rules=chess&challenge=${rival.account.id}`);
  await host.submitTable();
  const table = (await host.tableLink()).split("/").at(-1);
  await host.link("Lobby").click();
  await expect(host.region("Your tables")).toContainText(`Waiting for ${rival.account.name}`);

  await host.page.goto("about:blank");
  await rival.do("table.decline", { table });
  await host.page.goto("/");
  await expect(host.region("Challenges")).toContainText(`${rival.account.name} declined`);
  await host.region("Challenges").getByRole("button", { name: "Dismiss" }).click();
  await expect(host.region("Challenges")).toHaveCount(0);
});

test("a declined rematch is offered again", async ({ visit, server }) => {
  const rival = await connect(server);
  const table = await rival.create({ rules: "chess", position: MATE_IN_ONE });
  const player = await visit(`/t/${table}`, { webgl: false });
  await player.button("Take a seat").click();
  await expect.poll(() => rival.last("table.update")?.turn).toBe(1);
  await rival.do("table.act", { table, seq: rival.log(table).length, action: "Ra8#" });
  await expect(player.button(/^Rematch$/)).toBeVisible();

  await rival.do("table.rematch", { table });
  await player.button(/1\schallenge/).click();
  await player.button("Decline").click();
  await player.button(/^Rematch$/).click();
  await expect(player.page).not.toHaveURL(new RegExp(table));
  await rival.do("table.decline", { table: (await player.tableLink()).split("/").at(-1) });
  await expect(player.status).toHaveText(`${rival.account.name} declined`);
  await player.button("Offer the rematch again").click();
  await expect(player.page.getByText("Waiting for 1 more")).toBeVisible();
  await rival.do("table.rematch", { table });
  await player.awaitTurn();
});

test("New table keeps its entries under other rules, and Play again its position", async ({
  visit,
}) => {
  const query = new URLSearchParams({ rules: "chess", position: MATE_IN_ONE });
  const player = await visit(`/new?${query}`, { webgl: false });
  const { page } = player;
  await page.getByLabel("Minutes").fill("7");
  for (const rules of [/^Classic/, /^Chess /]) {
    await page.getByLabel("Rules").getByRole("radio", { name: rules }).check();
    await expect(page.getByLabel("Minutes")).toHaveValue("7");
  }
  await player.submitTable();
  const first = await player.tableLink();
  await player.awaitTurn();
  const start = await player.position();
  expect(start).toHaveLength(6);
  await player.click("a1", "a8");
  await player.button("Play again").click();
  await expect(page).not.toHaveURL(first);
  await player.awaitTurn();
  expect(await player.position()).toEqual(start);
});

test("chat that was read stays read after a reload", async ({ visit, server }) => {
  const talker = await connect(server);
  const table = await talker.create({ rules: "classic", sides: "14" });
  const say = (text: string) => talker.do("chat.say", { chat: `table:${table}`, text });
  const reader = await visit(`/t/${table}`, { webgl: false });
  await reader.button("Take a seat").click();
  await say("hello");
  await reader.button(/^Chat 1$/).click();
  await expect(reader.chat).toHaveText(["hello"]);
  await reader.button("Hide chat").click();
  await say("one");
  await say("two");
  await reader.page.reload();
  await expect(reader.button(/^Chat 2$/)).toBeVisible();
});

test("the widest name stays inside every tile and list", async ({ visit, server }) => {
  const callers: Caller[] = [];
  for (const last of "WM") callers.push(await new Caller(server).register("W".repeat(19) + last));
  const [owner, other] = callers as [Caller, Caller];
  const [wide, rival] = [await owner.player(), await other.player()];
  const rated = { rated: true, clock: { days: 3 } };
  const finished = await startChess(server, rated, [wide, rival]);
  await finished.move(wide, "e4");
  await finished.move(rival, "e5");
  await rival.do("table.resign", { table: finished.table });
  const { table: chess } = await startChess(server, rated, [wide, rival]);
  const ais = [2, 3, 5, 6].map((side) => ({ side, occupant: "ai", level: 1 }));
  const cube = await wide.create({ rules: "classic", sides: "14v25v36", seats: [me, ...ais] });
  await rival.join(cube);
  const invite = (side: number, { id }: Message) => ({ side, occupant: "invite", account: id });
  const seats = [me, invite(2, rival.account)];
  const waiting = await wide.create({ rules: "classic", sides: "14v25v36", seats });
  const { id: group } = await owner.ok("POST /groups", { name: "W".repeat(60) });
  for (const table of [finished.table, chess, cube, waiting]) {
    await owner.ok(`PUT /groups/${group}/tables/${table}`);
  }
  await wide.do("chat.say", { chat: `group:${group}`, text: "W".repeat(100) });

  const { page } = await visit("/", { webgl: false });
  const session = await (await page.request.post("/api/v1/session")).json();
  await wide.create({ rules: "chess", seats: [me, invite(2, session.account)] });
  const declined = await wide.create({ rules: "chess", seats });
  await rival.do("table.decline", { table: declined });

  const spills = () =>
    page.evaluate(() => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
      while (texts.nextNode()) {
        const parent = texts.currentNode.parentElement;
        if (!parent?.closest("main") || !texts.currentNode.textContent?.trim()) continue;
        const tile = parent.closest(
          ".live-table, .table-row, .rows > li, .waiting-seats > li, .gathering, .seat, dialog",
        );
        const edge = tile?.getBoundingClientRect().right ?? Number.POSITIVE_INFINITY;
        const range = document.createRange();
        range.selectNode(texts.currentNode);
        let right = range.getBoundingClientRect().right;
        for (let box: Element | null = parent; box && box !== tile; box = box.parentElement) {
          if (getComputedStyle(box).overflowX === "visible") continue;
          right = Math.min(right, box.getBoundingClientRect().right);
        }
        if (right > edge + 1) found.push(`${tile?.className}: ${texts.currentNode.textContent}`);
      }
      return found;
    });
  const tables = [`${waiting}?team=1`, declined, chess, cube, finished.table].map(
    (id) => `/t/${id}`,
  );
  const people = [`/p/${wide.account.id}`, `/new?challenge=${wide.account.id}`, "/leaderboards"];
  for (const address of ["/", "/lobby", "/watch", `/g/${group}`, ...people, ...tables]) {
    await page.goto(address);
    await expect(page.locator("main")).toContainText("WWWWWWWW");
    await expect(page.getByText("Loading…")).toHaveCount(0);
    for (const width of [1280, 390]) {
      await page.setViewportSize({ width, height: 800 });
      expect.soft(await spills(), `${address} at ${width} px`).toEqual([]);
    }
  }
  await page.goto(`/p/${wide.account.id}`);
  await page.getByRole("button", { name: "Mute, block or report" }).click();
  await page.getByRole("button", { name: "Block", exact: true }).click();
  await expect(page.getByRole("button", { name: "Unblock" })).toBeVisible();
  expect(await spills()).toEqual([]);
});

test("the lobby's filters and pages reach past 100 tables", async ({ visit, server }) => {
  const first = await connect(server);
  const oldest = await first.create({ rules: "hodge" });
  for (let hosts = 0; hosts < 6; hosts++) {
    const host = await connect(server);
    const open = () => host.do("table.create", { rules: "chess", seats: [me] });
    await Promise.all(Array.from({ length: 20 }, open));
  }
  const reader = await visit("/lobby?after=nowhere");
  const rows = reader.region("Live tables").locator(".table-row");
  const link = rows.locator(`a[href="/t/${oldest}"]`);
  await expect(rows).toHaveCount(100);
  await expect(link).toHaveCount(0);
  await reader.link("Next page").click();
  await expect(link).toBeVisible();
  await reader.choose("Game", "Chess");
  await expect(rows).toHaveCount(100);
  await reader.choose("Game", "Cube chess");
  await expect(link).toBeVisible();
  await expect(reader.link("Next page")).toHaveCount(0);
});
