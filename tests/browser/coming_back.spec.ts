import { createECDH } from "node:crypto";
import type { WebSocketRoute } from "@playwright/test";
import { member as account, as, expectFit, PHONE, press } from "./admin_stage.ts";
import { expectFitInEachTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

type Visit = (address?: string, options?: object) => Promise<Visitor>;

async function member(visit: Visit, name: string, options = {}): Promise<Visitor> {
  const visitor = await visit("/register", { webgl: false, ...options });
  await visitor.enter("Register", name);
  await expect(visitor.name).toHaveText(name);
  return visitor;
}

test("a player is found, followed and challenged, and the move then shows everywhere", async ({
  visit,
}) => {
  const ada = await member(visit, "AdaL");
  const bob = await member(visit, "BobM");
  await ada.page.goto("/players");
  await expect(ada.region("Online now")).toContainText("BobM");
  await ada.page.getByLabel("Name").fill(" @obm");
  await ada.region("Find a player").getByRole("button", { name: "Follow BobM" }).dblclick();
  await expect(ada.region("Following")).toContainText(/BobM\s*Online/);
  await ada.page.getByLabel("Clock of a challenge").selectOption("3\u00a0days a move");
  await expectFitInEachTheme(ada.page);

  await ada.follow("/");
  await ada.region("Players you follow").getByRole("button", { name: "Challenge BobM" }).click();
  const table = await ada.tableLink();
  await ada.page.goBack();
  await expect(ada.button("Challenge BobM")).toHaveCount(0);
  await ada.link("Challenged BobM").click();
  await expect(ada.page).toHaveURL(table);
  await expect(bob.page.locator("main > :first-child")).toContainText("AdaL challenges you");
  await bob.button("Accept").click();
  await expect(bob.status).toHaveText(/turn|to move|Waiting/);
  const adaFirst = (await ada.page.locator(".cell").first().getAttribute("aria-label"))?.startsWith(
    "a8",
  );
  const [white, black] = adaFirst ? [ada, bob] : [bob, ada];
  await expect(white.page).toHaveTitle(/^● Your turn.*\(2 d\) · Sixfold$/);

  await black.follow("/");
  await expect(black.region("Your tables")).toContainText("Playing");
  await expect(black.page).toHaveTitle("Chess and cube chess · Sixfold");
  await white.click("e2", "e4");
  await expect(black.page).toHaveTitle("● Your move (2 d) · Chess and cube chess · Sixfold");
  await expect(black.page.locator("main > :first-child")).toContainText(/Your move\s*2d 23h/);
  await expect(black.page.locator(".masthead-badge")).toContainText(/Your move\s*2d 23h/);
  await expectFitInEachTheme(black.page);
  await black.page.locator(".masthead-badge").click();
  await black.click("e7", "e5");
  await black.follow("/lobby");
  await expect(black.page).toHaveTitle("Lobby · Sixfold");
  await expect(black.page.locator(".masthead-badge")).toHaveCount(0);
});

test("a game against the AI moves the ladder, and the profile graphs and filters it", async ({
  visit,
}) => {
  const cleo = await visit("/ladder?rules=chess", { webgl: false });
  const { page } = cleo;
  for (const level of [2, 1]) {
    await cleo.button(`Your next rival: level ${level}`).click();
    await (level === 2 ? cleo.click("e2", "e4") : cleo.click("h7", "h6"));
    await cleo.awaitTurn();
    await cleo.confirm("Resign");
    await cleo.result.getByRole("link", { name: "Ladder" }).click();
  }
  await page.goto("/ladder");
  await expect(cleo.region("Levels")).toContainText(/Level 2.*won 0 of 1\sgame/);
  await expectFitInEachTheme(page);

  await page.getByRole("link", { name: /2\sgames/ }).click();
  await expect(page.getByRole("slider", { name: "Chess · Ladder over time" })).toBeVisible();
  const rows = cleo.region("Games").getByRole("listitem");
  await expect(rows).toHaveText([/AI level 1/, /AI level 2/]);
  await page.getByText("Filter", { exact: true }).click();
  await page.getByLabel("Against the AI").selectOption("AI level 2");
  await expect(rows).toHaveText([/AI level 2/]);
  await page.reload();
  await expect(rows).toHaveText([/AI level 2/]);
  await expectFitInEachTheme(page);
  await page.getByLabel("Result").selectOption("Won");
  await expect(cleo.region("Games")).toContainText("No game fits");
  await cleo.button("Clear the filters").click();
  await expect(rows).toHaveCount(2);
  await page.getByLabel("To", { exact: true }).fill("2020-01-01");
  await expect(rows).toHaveCount(0);
});

test.describe("without the server", () => {
  test.use({ outage: true, foreseen: /net::ERR_FAILED/ });

  test("the ladder starts no game that would not count", async ({ visit }) => {
    const climber = await visit("/lobby", { webgl: false });
    const { page } = climber;
    const sockets: WebSocketRoute[] = [];
    await page.routeWebSocket(/socket/, (socket) => {
      socket.connectToServer();
      sockets.push(socket);
    });
    await page.goto("/ladder?rules=chess");
    await expect(climber.region("Levels")).toBeVisible();
    await page.route("**/session", (route) => route.abort());
    const redialled = page.waitForEvent("requestfailed");
    await sockets[0]?.close();
    await redialled;
    await climber.button("Your next rival").click();
    await expect(page.getByText("and the ladder needs it").first()).toBeVisible();
    await expect(page).toHaveURL(/\/ladder/);
  });
});

test("a shared link opens the game or its position, and has a preview", async ({ visit }) => {
  const dan = await visit("/new?rules=chess", { webgl: false });
  const { page } = dan;
  await dan.submitTable();
  const table = await dan.tableLink();
  await dan.click("e2", "e4");
  await dan.awaitTurn();
  await dan.button("Share").click();
  await expect(page.getByLabel("The game")).toHaveValue(table);
  const position = await page.getByLabel("This position alone").inputValue();
  await expectFitInEachTheme(page);
  const pieces = await dan.position();

  for (const address of [table, position]) {
    await page.goto(address);
    await expect.poll(() => dan.position()).toEqual(pieces);
    const picture = await page.locator('meta[property="og:image"]').getAttribute("content");
    const width = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return image.naturalWidth;
    }, picture);
    expect(width).toBe(1200);
  }
});

test("the site installs as an app, and shows a push once its user has opted in", async ({
  visit,
  server,
}) => {
  const options = { serviceWorkers: "allow", permissions: ["notifications"] };
  const eve = await member(visit, "EveP", options);
  const { page } = eve;
  // A real subscription would call the browser maker's service.
  const subscription = {
    endpoint: "https://localhost/eve",
    keys: { p256dh: createECDH("prime256v1").generateKeys("base64url"), auth: "A".repeat(22) },
  };
  await page.addInitScript((made) => {
    const unsubscribe = async () => sessionStorage.removeItem("subscribed");
    Object.assign(PushManager.prototype, {
      getSubscription: async () => ({ unsubscribe }),
      subscribe: async () => {
        sessionStorage.setItem("subscribed", "yes");
        return { toJSON: () => made };
      },
    });
  }, subscription);
  await page.goto("/settings");
  await expect(eve.region("Offline")).toContainText("Ready.");
  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  const stored = () => server.sql("select endpoint from push_subscriptions");
  expect(stored()).toBe("");
  await eve.button("Turn notifications on").click();
  await expect(eve.region("Notifications")).toContainText("On in this browser");
  expect(stored()).toBe(subscription.endpoint);
  await eve.confirm("Reset");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  server.sql("delete from push_subscriptions");
  await page.reload();
  await expect.poll(stored).toBe(subscription.endpoint);

  const registered = new Promise<string>((found) =>
    browser.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => {
      if (first) found(first.registrationId);
    }),
  );
  await browser.send("ServiceWorker.enable");
  const push = {
    origin: new URL(page.url()).origin,
    registrationId: await registered,
    data: JSON.stringify({ title: "Your move", body: "Chess with AdaL", path: "/t/x" }),
  };
  const shown = () =>
    page.evaluate(async () => {
      const all = await (await navigator.serviceWorker.ready).getNotifications();
      return all.map(({ title, body, data }) => [title, body, data]);
    });
  // Chromium forgets a notification that is listed while it is still being shown. A repeat
  // replaces it.
  const shownOrSent = async () => {
    const all = await shown();
    if (all.length === 0) await browser.send("ServiceWorker.deliverPushMessage", push);
    return all;
  };
  await expect.poll(shownOrSent).toEqual([["Your move", "Chess with AdaL", "/t/x"]]);

  await eve.button("Turn notifications off").click();
  await expect.poll(stored).toBe("");

  await eve.button("Turn notifications on").press("Enter");
  await expect(eve.region("Notifications")).toContainText("On in this browser");
  await page.context().clearCookies();
  await page.reload();
  await expect.poll(() => page.evaluate(() => sessionStorage.getItem("subscribed"))).toBeNull();
  await eve.follow("/login");
  await eve.enter("Log in", "EveP");
  await expect(eve.name).toHaveText("EveP");
  await eve.follow("/settings");
  await expect(eve.region("Notifications")).toContainText("Off in this browser");
});

test("staff see the open reports counted on every screen, until they are closed", async ({
  server,
  visit,
}) => {
  const pest = await (await account(server, "RudyR")).player();
  const reporter = await account(server, "WrenW");
  await reporter.ok("POST /reports", { account: pest.account.id, reason: "Rude." });

  const mod = await visit("/lobby", {
    ...as(await account(server, "MaudM", "moderator")),
    ...PHONE,
  });
  const badge = mod.link("Open reports: 1");
  await badge.click();
  const section = mod.page.getByRole("link", { name: /^Reports/ });
  await expect(section).toHaveText(/Reports\s*1 open/);
  await expectFit(mod);
  await press(mod, "Close report");
  await expect(badge).toHaveCount(0);
  await expect(section).toHaveText("Reports");
});
