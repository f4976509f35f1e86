import { expectAccessible, expectFitInEachTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { connect, finishChess, startChess } from "./stage.ts";

const PHONE = { width: 360, height: 740 };

test("every screen around the tables passes axe in each theme, and fits a phone", async ({
  visit,
  server,
}) => {
  const { table, white, black } = await startChess(server);
  await finishChess(server, [white, black]);
  await white.create({ rules: "classic" });
  const api = (method: string, path: string, body?: object) =>
    fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: { cookie: white.cookie, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
  const group = await (await api("POST", "/groups", { name: "W".repeat(60) })).json();
  await api("PUT", `/groups/${group.id}/tables/${table}`);
  await white.do("chat.join", { chat: `group:${group.id}` });
  await white.do("chat.say", { chat: `group:${group.id}`, text: "welcome" });

  const visitor = await visit();
  const { page } = visitor;
  const screens = {
    "/": ".table-row",
    "/lobby": ".table-row",
    "/pair": ".clocks",
    "/new": ".seat-plan",
    "/watch": ".mini-board",
    [`/g/${group.id}`]: "main:has(.mini-board) .chat-line",
    "/groups": ".empty",
    [`/p/${white.account.id}`]: ".outcome",
    "/leaderboards": ".empty-state, .rows",
    "/register": ".entry",
    "/account": ".empty",
    "/settings": ".theme-picker",
    "/nowhere": ".message",
  };
  for (const [address, loaded] of Object.entries(screens)) {
    await test.step(address, async () => {
      await visitor.follow(address);
      await expect(page.locator(loaded).first()).toBeVisible();
      await expectFitInEachTheme(page);
    });
  }
  for (const opener of ["Menu", /^Network/]) {
    await visitor.button(opener).click();
    await expectFitInEachTheme(page);
    await page.keyboard.press("Escape");
  }
});

test("every screen with a board passes axe in each theme, and fits a phone", async ({ visit }) => {
  const visitor = await visit("/", { webgl: false });
  const { page } = visitor;
  const screens = {
    "/local": ".rules-choice",
    "/local?rules=chess&seats=me,me": ".chess-table .cell",
    "/local?rules=rubik&seats=me,me,me,me,me,me": ".cube-table .cell",
    "/analysis?moves=f3+e5+g4+Qh4": ".opening-name",
    "/editor": "textarea",
    "/learn": "[aria-label=Task]",
  };
  for (const [address, loaded] of Object.entries(screens)) {
    await test.step(address, async () => {
      await visitor.follow(address);
      await expect(page.locator(loaded).first()).toBeVisible();
      await expectFitInEachTheme(page);
    });
  }
});

test("the keyboard alone gets about on a phone, and Back returns to a filtered screen", async ({
  visit,
}) => {
  const visitor = await visit("/", { viewport: PHONE });
  const { page } = visitor;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expect(visitor.connection).toHaveText("Online");
  await press("Tab");
  await expect(visitor.link("Skip to the content")).toBeInViewport();
  await press("Enter", "Tab");
  await expect(page.getByLabel("AI level")).toBeFocused();

  await visitor.button("Menu").focus();
  await press("Enter", "Tab", "Tab", "Enter");
  await expect(page).toHaveTitle("Lobby · Sixfold");
  await expect(page.locator("#announcements p").last()).toHaveText("Lobby");
  await expect(page.locator("#menu")).toBeHidden();
  await press("Tab", "Tab", "Tab", "ArrowRight");
  await expect(page).toHaveURL("/lobby?game=chess");

  await press("Shift+Tab", "Enter");
  await expect(page).toHaveTitle("New table · Sixfold");
  await page.goBack();
  await expect(page.getByRole("radio", { name: "Chess", exact: true })).toBeChecked();
  await page.goBack();
  await expect(page).toHaveTitle("Chess and cube chess · Sixfold");

  await visitor.button(/^Network/).press("Enter");
  await visitor.button("Close").press("Enter");
  await expect(visitor.button(/^Network/)).toBeFocused();
});

test("the network report of a private table holds none of its secrets", async ({
  visit,
  server,
}) => {
  const host = await connect(server);
  const table = await host.create({ rules: "chess", listed: false });
  const guest = await visit(`/t/${table}`, { permissions: ["clipboard-read", "clipboard-write"] });
  await guest.button("Take a seat").click();
  await guest.say("my secret plan");
  await guest.button(/^Network: \d+ ms/).click();
  await guest.button("Copy network report").click();
  await expect(guest.page.getByLabel("Copied to the clipboard")).toBeVisible();

  const report = await guest.page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/Screen: \/t\/\*\nConnection: online.*\nLatency in ms: best \d+/);
  const cookies = (await guest.page.context().cookies()).map(({ value }) => value);
  expect(cookies).not.toEqual([]);
  const names = [host.account.name, await guest.name.innerText()];
  for (const secret of [table, "my secret plan", server.url, ...cookies, ...names]) {
    expect(report).not.toContain(secret);
  }
});

test.describe("without the server", () => {
  test.use({ outage: true });

  test("screens say what still works, and open by themselves when it is back", async ({
    visit,
  }) => {
    const visitor = await visit("/nowhere");
    const { page } = visitor;
    await page.route("**/api/**", (route) => route.abort("connectionrefused"));
    await page.goto("/leaderboards");
    await expect(visitor.status).toHaveText("The server cannot be reached");
    await expectAccessible(page);
    await visitor.link("Sixfold").click();
    await expect(page.getByText("You can still play the AI")).toBeVisible();
    await expect(visitor.connection).toHaveText("Offline");
    await visitor.link("Settings").click();
    await visitor.choose("Theme", "Neon");
    await expect(page.getByRole("alert")).toHaveCount(0);

    await visitor.link("Leaderboards").click();
    await page.unrouteAll();
    await expect(visitor.status).toHaveText("Leaderboards");
  });
});

test.describe("when the server refuses", () => {
  test.use({ refusals: true });

  test("screens say why, and open by themselves afterwards", async ({ visit }) => {
    const visitor = await visit("/nowhere");
    const { page } = visitor;
    const message = "too many new guests from your address: try again in 1 s";
    await page.route("**/api/v1/session", (route) =>
      route.fulfill({
        status: 429,
        headers: { "Retry-After": "1" },
        json: { code: "rate-limited", message },
      }),
    );
    await page.goto("/leaderboards");
    await expect(visitor.status).toHaveText("The server cannot let you in yet");
    await expect(page.getByText(message)).toBeVisible();
    await visitor.link("Sixfold").click();
    await expect(page.locator(".offline-note")).toContainText(message);
    await page.unrouteAll();
    await expect(visitor.connection).toHaveText("Online");
  });
});

test.describe("a screen that fails", () => {
  test.use({ outage: true, foreseen: /could not be downloaded/ });

  test("says why, and leaves the rest of the site working", async ({ visit }) => {
    const visitor = await visit();
    await visitor.page.route("**/assets/watch_screen*.js", (route) =>
      route.abort("connectionreset"),
    );
    await visitor.page.getByRole("navigation").getByRole("link", { name: "Watch" }).click();
    await expect(visitor.page.getByRole("main")).toContainText("could not be downloaded");
    await visitor.link("Lobby").click();
    await expect(visitor.status).toHaveText("Lobby");
  });
});

test("a table that the database refuses says so, and goes on once it can", async ({
  visit,
  server,
}) => {
  const host = await connect(server);
  const table = await host.create({
    rules: "chess",
    clock: { initial_ms: 600_000, increment_ms: 0 },
  });
  await (await connect(server)).join(table);
  const visitor = await visit(`/t/${table}`, { webgl: false });
  await expect(visitor.status).toHaveText("White to move");
  server.sql(
    `alter table live_tables add constraint stuck check (id <> '${table}' or last_seq < 5)`,
  );
  await host.send("table.act", { table, seq: 4, action: "e4" });
  const notice = visitor.page.getByRole("alert").filter({ hasText: "this table has stopped" });
  await expect(notice).toBeVisible();
  await visitor.link("Sixfold").click({ trial: true });
  server.sql("alter table live_tables drop constraint stuck");
  await expect(notice).toBeHidden();
});
