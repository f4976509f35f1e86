import { readFile } from "node:fs/promises";
import { as, expectFit, member, openSection, PHONE, press } from "./admin_stage.ts";
import { expectFitInEachTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { connect, startChess } from "./stage.ts";

test.use({ refusals: true });

test("a moderator deals with a report, and with chat at the table", async ({ server, visit }) => {
  const pest = await (await member(server, "Pest")).player();
  const reporter = await member(server, "Vera");
  const { table } = await startChess(server, {}, [pest, await reporter.player()]);
  const vera = await visit(`/t/${table}`, as(reporter));
  const chat = `table:${table}`;
  await pest.do("chat.join", { chat });
  await vera.say("good luck");
  for (const text of ["you are <b>awful</b>", "and slow"])
    await pest.do("chat.say", { chat, text });
  await vera.button("Mute, block or report Pest").first().click();
  await press(vera, "Report");
  await vera.page.getByLabel("What happened?").fill("Rude from the start");
  await press(vera, "Send the report");
  await expect(vera.page.getByText("Sent to whoever")).toBeVisible();
  await expect(vera.region("Moderate")).toHaveCount(0);
  await vera.page.keyboard.press("Escape");

  const mod = await visit("/admin", { ...as(await member(server, "Moe", "moderator")), ...PHONE });
  const { page } = mod;
  const report = page.getByRole("article", { name: "Report about Pest" });
  await expect(report).toContainText(/1\sreport in all.*by Vera.*Rude from the start/);
  await expect(report.getByRole("listitem")).toHaveCount(3);
  await expect(report.locator("[aria-current=true]")).toContainText("you are <b>awful</b>");
  await expect(mod.link("See the table")).toHaveAttribute("href", `/t/${table}`);
  await expectFitInEachTheme(page);
  await page.setViewportSize(PHONE.viewport);

  await press(mod, "Remove the line “you are <b>awful</b>”");
  await press(mod, "Remove it");
  await expect(vera.chat).toHaveText(["good luck", "and slow"]);
  await expect(report).toContainText("No longer in the chat");
  await press(mod, "Mute for everyone");
  await page.getByLabel("For how long").selectOption("1 hour");
  await page.getByLabel("Reason").fill("Insults");
  await expectFit(mod);
  await press(mod, "Mute Pest");
  await expect(vera.chat).toHaveText(["good luck"]);
  await mod.button("Close report").dblclick();
  await expect(page.getByText("No open reports")).toBeVisible();
  await mod.choose("Reports to show", "All");
  await expect(report).toContainText("Closed");

  await openSection(mod, "Bans and mutes");
  await expect(page.locator(".admin-rows li")).toContainText(/Pest.*Muted.*Insults.*until .*\d/);
  await expectFit(mod);
  await press(mod, "Lift the mute");
  await press(mod, "Lift it");
  await expect(page.getByText("Nobody is banned or muted")).toBeVisible();
  await page.goBack();
  await expect(report).toContainText("Closed");

  await expect(mod.link("Audit log")).toHaveCount(0);
  await mod.follow("/admin?section=audit");
  await expect(page.getByText("This section is for admins")).toBeVisible();
  await vera.follow("/admin");
  await expect(vera.status).toHaveText("For staff only");

  const heckler = await connect(server);
  await heckler.do("chat.join", { chat });
  for (const text of ["boo", "hiss"]) await heckler.do("chat.say", { chat, text });
  await mod.follow(`/t/${table}`);
  await mod.button(`Mute, block or report ${heckler.account.name}`).first().press("Enter");
  await press(mod, "Remove line");
  await press(mod, "Remove it");
  await expect(mod.chat.filter({ hasText: /boo|hiss/ })).toHaveText(["hiss"]);
  await press(mod, "Ban");
  await expectFit(mod);
  await press(mod, `Ban ${heckler.account.name}`);
  await expect(mod.chat.filter({ hasText: "hiss" })).toHaveCount(0);

  await mod.follow("/admin?section=tables");
  await expect(page.locator(".admin-rows li")).toContainText("Pest, Vera");
  await expectFit(mod);
  await press(mod, "End");
  await press(mod, "End the table");
  await expect(page.getByText("No table is open")).toBeVisible();
  await expect.poll(() => pest.log(table).at(-1)?.type).toMatch(/closed|aborted|finished/);
});

test("a teacher makes a class's accounts, prints them, and helps with a lost password", async ({
  server,
  visit,
}) => {
  const teacher = await visit("/admin?section=add", {
    ...as(await member(server, "Okafor", "admin")),
    ...PHONE,
  });
  const { page } = teacher;
  const choose = (name: string, text: string) =>
    page
      .locator("[type=file]")
      .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text, "latin1") });
  await choose("class.xlsx", "PK\x03\x04");
  await expect(page.getByRole("alert")).toContainText("save it as CSV");
  await expectFit(teacher);
  await choose("class.csv", "Chess club\r\nZoé Müller\r\n=SUM(A1) Smith\r\nAda Lovelace\r\n");
  await press(teacher, "Remove Chess club");
  await page.getByLabel("Name for Ada Lovelace").fill("Okafor");
  await teacher.button(/Make 3.accounts/).press("Enter");
  await expect(page.getByRole("alert")).toContainText("is taken");
  await expectFit(teacher);
  await page.getByLabel("Name for Ada Lovelace").fill("Countess");
  await teacher.button(/Make 3.accounts/).dblclick();

  const slips = page.getByRole("list", { name: "Logins" }).getByRole("listitem");
  await expect(slips).toHaveText([/Zoé Müller.*ZoeM/, /Smith/, /Ada Lovelace.*Countess/]);
  const password = await slips.first().locator("code").last().innerText();
  await openSection(teacher, "Audit log");
  await expect(page.getByText("Okafor made the account")).toHaveCount(3);
  await expectFit(teacher);
  await page.reload();
  await openSection(teacher, "Add members");
  await expect(slips.first()).toContainText(password);
  await expectFit(teacher);

  const download = page.waitForEvent("download");
  await press(teacher, "Download CSV");
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv).toContain(`"Zoé Müller","ZoeM","${password}","${server.url}"`);
  expect(csv).toContain(`"'=SUM(A1) Smith"`);
  await page.emulateMedia({ media: "print" });
  const printed = await page.locator("body").innerText();
  expect(printed.trim()).toBe((await page.locator(".login-slips").innerText()).trim());
  await page.emulateMedia({ media: "screen" });

  const pupil = await visit("/login?back=/account", { webgl: false });
  await pupil.enter("Log in", "ZoeM", password);
  await expect(pupil.status).toHaveText("ZoeM");
  await openSection(teacher, "Online");
  await expect(teacher.link("ZoeM")).toBeVisible();
  await expectFit(teacher);

  await openSection(teacher, "Members");
  await page.getByLabel("Search by name").fill("count");
  await expect(page.locator(".admin-rows li")).toHaveText([/Countess/]);
  await press(teacher, "Manage Countess");
  await press(teacher, "Change role");
  await page.getByRole("combobox", { name: "Role" }).selectOption("Moderator");
  await press(teacher, "Set the role");
  await expect(page.locator(".admin-rows li")).toContainText("Moderator");
  await press(teacher, "Reset password");
  await press(teacher, "Make the link");
  const link = await page.getByLabel("Reset link").inputValue();
  await expectFit(teacher);
  await page.keyboard.press("Escape");

  await pupil.follow(link);
  await expect(pupil.page.getByText("logged in here as Countess")).toBeVisible();
  await pupil.page.getByLabel("New password").fill("battery staple");
  await pupil.page.keyboard.press("Enter");
  await expect(pupil.page.getByText("You are logged in as Countess")).toBeVisible();
  await pupil.follow("/account");
  await pupil.follow(link);
  await expect(pupil.page.getByText("It has been used")).toBeVisible();
  await expectFit(pupil);

  await page.goto("/account");
  await press(teacher, "Log out");
  await expect(page.getByRole("alert")).toContainText("You are logged out");
  await expect
    .poll(() => page.evaluate(() => JSON.stringify(sessionStorage)))
    .not.toContain(password);
});

test("an admin pages through members, makes an announcement and sees the server's health", async ({
  server,
  visit,
}) => {
  server.sql(`insert into accounts (id, name, password_hash)
    select 'paged' || n, 'Paged' || n, 'none' from generate_series(10, 60) as n`);
  const admin = await visit("/admin?section=members&name=paged", {
    ...as(await member(server, "Root", "admin")),
    ...PHONE,
  });
  const { page } = admin;
  await expect(page.locator(".admin-rows li")).toHaveCount(50);
  await admin.link("Next").click();
  await expect(page.locator(".admin-rows li")).toHaveText([/Paged60/]);
  await expect(admin.link("Next")).toHaveCount(0);
  await admin.link("Paged60").click();
  await admin.button("Mute, block or report").press("Enter");
  await press(admin, "Ban");
  await press(admin, "Ban Paged60");
  await expect(page.getByText("Paged60 is banned")).toBeFocused();
  await page.goBack();
  await expect(page.locator(".admin-rows li")).toContainText("Banned");

  await openSection(admin, "Announcement");
  await page.getByRole("textbox", { name: "Text" }).fill("Club night\nis on Friday");
  await openSection(admin, "Health");
  await expect(admin.region("This server")).toContainText(/Free disk space\d/);
  await expect(admin.region("Nodes").getByRole("listitem")).toHaveText([/Up$/]);
  await expectFit(admin);
  await page.goBack();
  await press(admin, "Show it to everyone");
  const banner = page.getByRole("alert", { name: "Announcement" });
  await expect(banner).toHaveText("Club night is on Friday");
  await expectFit(admin);
  await press(admin, "Take it back");
  await expect(banner).toHaveCount(0);
});
