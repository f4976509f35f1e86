import { Caller } from "../server/support/caller.ts";
import { as, expectFit, member, openSection, PHONE, press } from "./admin_stage.ts";
import { expect, test } from "./fixtures.ts";
import { finishChess, startChess } from "./stage.ts";
import { PASSWORD } from "./visitor.ts";

test.use({ refusals: true });

const WIDE_LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">
  <rect width="200" height="100" fill="teal"/></svg>`;

function setSite(admin: Caller, choices: object) {
  const usual = { name: "Hill School", welcome: null, contact: null, access: "open" };
  return admin.ok("PUT /admin/site", { ...usual, guests: true, guest_chat: true, ...choices });
}

test("the first admin sets the site up, and a newcomer joins by its invitation", async ({
  server,
  visit,
}) => {
  await expect.poll(() => server.output).toMatch(/\/setup#\w+\s/);
  const owner = await visit("/setup#cut-short", PHONE);
  const { page } = owner;
  await page.getByLabel("Name").fill("Okafor");
  await page.getByLabel("Password").fill(PASSWORD);
  await expectFit(owner);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("this link is not whole");
  await expect(page.getByText("You are logged in as Okafor")).toBeVisible();

  await member(server, "Head");
  await page.goto(/\/setup#\w+/.exec(server.output)?.[0] ?? "");
  await page.getByRole("main").getByRole("link", { name: "Log in" }).click();
  await owner.enter("Log in", "Head");
  await expect(page.getByText("You are logged in as Head")).toBeVisible();
  await press(owner, "Become the admin");
  await expect(owner.status).toHaveText("Site");

  await page.getByLabel("Site name").fill("Hill School Chess");
  await page.getByLabel("Welcome text").fill("Fridays, after lunch.");
  await page.getByLabel("Contact").fill("Ms Okafor, room 12");
  await page.getByLabel("By invitation code").check();
  await openSection(owner, "Reports");
  await openSection(owner, "Site");
  await expect(page.getByLabel("Site name")).toHaveValue("Hill School Chess");
  await press(owner, "Save");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  const choose = (name: string, text: string) =>
    page
      .locator("[type=file]")
      .setInputFiles({ name, mimeType: "image/svg+xml", buffer: Buffer.from(text) });
  await choose("notes.svg", "no picture");
  await expect(page.getByRole("alert")).toContainText("notes.svg cannot be read as an image");
  await choose("logo.svg", WIDE_LOGO);
  const opacities = await page
    .getByAltText("The site's logo")
    .evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const context = new OffscreenCanvas(192, 192).getContext("2d");
      context?.drawImage(image, 0, 0);
      return [40, 96, 152].map((y) => context?.getImageData(0, y, 1, 1).data[3]);
    });
  expect(opacities, "above, in and below a wide logo").toEqual([0, 255, 0]);

  const invitation = page.getByLabel("Invitation link");
  const withdrawn = await invitation.inputValue();
  await press(owner, "Renew");
  await press(owner, "Renew the code");
  await expect(invitation).not.toHaveValue(withdrawn);
  await expectFit(owner);

  const newcomer = await visit(withdrawn, PHONE);
  await expect(newcomer.page.getByRole("main")).toContainText(
    "Hill School ChessFridays, after lunch.",
  );
  await newcomer.enter("Register", "Nina");
  await expect(newcomer.page.getByRole("alert")).toContainText("invitation code is wrong");
  await expectFit(newcomer);
  await newcomer.page.goto(`${await invitation.inputValue()}&back=/account`);
  for (const way of ["Log in", "Register"]) {
    await newcomer.page.getByRole("main").getByRole("link", { name: way }).click();
  }
  await newcomer.enter("Register", "Nina");
  await expect(newcomer.status).toHaveText("Nina");

  await press(owner, "Remove");
  await press(owner, "Remove the logo");
  await expect(page.getByAltText("Sixfold's logo")).toBeVisible();
  await page.getByLabel("Anyone can look around").check();
  await press(owner, "Save");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await member(server, "Stranger");
});

test("a site that closes shuts a guest out, and a login there leads to the page asked for", async ({
  server,
  visit,
}) => {
  const admin = await member(server, "Root", "admin");
  await member(server, "Mia");
  const { table } = await startChess(server);
  const guest = await new Caller(server).asGuest();
  await finishChess(server, [await guest.player()]);
  const visitor = await visit(`/t/${table}`, { ...as(guest), ...PHONE });
  const { page } = visitor;
  await visitor.say("hello");

  await setSite(admin, { guest_chat: false });
  await expect(visitor.region("Chat")).toContainText("Only members chat");
  await expect(page.getByLabel("Message")).toHaveCount(0);

  await setSite(admin, { access: "members", contact: "Ms Okafor" });
  await expect(visitor.status).toHaveText("Log in");
  await page.getByText("Forgot password?").click();
  await expect(page.getByRole("group")).toContainText(/send you a link.*Ms Okafor/);
  await expect(visitor.link("Register")).toHaveCount(0);
  await expectFit(visitor);
  await visitor.follow("/register");
  await expect(visitor.status).toHaveText("Members only");

  await page.goto("/p/Mia?from=mail#top");
  await page.getByLabel(`Keep the games of ${guest.account.name}`).uncheck();
  await visitor.enter("Log in", "Mia");
  await expect(visitor.status).toHaveText("Mia");
  await expect(page).toHaveURL(/\/p\/Mia\?from=mail#top$/);
  expect((await admin.ok("GET /players/Mia")).games).toBe(0);
  expect((await admin.ok(`GET /players/${guest.account.id}`)).games).toBe(1);
  await expect(page.locator("#content")).toBeFocused();
  await setSite(admin, {});
});

test("a tab saves only what was changed in it, and Reset leaves the site's name", async ({
  server,
  visit,
}) => {
  const admin = await member(server, "Late", "admin");
  await setSite(admin, {});
  const stale = await visit("/admin?section=site", as(admin));
  const { page } = stale;
  await page.getByLabel("Members only").check();
  await page.getByLabel("Anyone can look around").check();
  await page.getByLabel("Contact").fill("Room 12");
  await setSite(admin, { access: "members" });
  await press(stale, "Save");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await admin.ok("GET /site")).toMatchObject({ access: "members", contact: "Room 12" });

  await stale.follow("/settings");
  await stale.confirm("Reset");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await stale.follow("/lobby");
  await expect(page).toHaveTitle("Lobby · Hill School");
  await setSite(admin, {});
});

test("a tab that is shut out comes in once the site opens, or another tab logs in", async ({
  server,
  visit,
}) => {
  const admin = await member(server, "Porter", "admin");
  await setSite(admin, { access: "members" });
  const { page, status } = await visit("/lobby", { webgl: false });
  await page.clock.install();
  await page.reload();
  await expect(status).toHaveText("Log in");
  await setSite(admin, {});
  await page.clock.fastForward("01:00");
  await expect(status).toHaveText("Lobby");

  await setSite(admin, { access: "members" });
  await expect(status).toHaveText("Log in");
  await page.context().addCookies(as(admin).storageState.cookies);
  const sockets: unknown[] = [];
  page.on("websocket", (socket) => sockets.push(socket));
  await page.evaluate(() => {
    for (const type of ["visibilitychange", "focus"]) dispatchEvent(new Event(type));
  });
  await expect(page.locator(".account")).toHaveText("Porter");
  expect(sockets).toHaveLength(1);
  await setSite(admin, {});
});

test("a login that is quicker than the question keeps the guest's games", async ({
  server,
  visit,
}) => {
  const admin = await member(server, "Keeper", "admin");
  const guest = await new Caller(server).asGuest();
  await finishChess(server, [await guest.player()]);
  const visitor = await visit("/lobby", as(guest));
  await expect(visitor.name).toContainText(guest.account.name);
  // The page's own question about the guest is never answered.
  let asked = 0;
  await visitor.page.route("**/session", (route) =>
    route.request().method() === "GET" && ++asked === 1 ? undefined : route.continue(),
  );
  await setSite(admin, { access: "members" });
  await expect.poll(() => asked).toBe(1);
  await visitor.enter("Log in", "Keeper");
  await expect(visitor.name).toHaveText("Keeper");
  expect((await admin.ok("GET /players/Keeper")).games).toBe(1);
});
