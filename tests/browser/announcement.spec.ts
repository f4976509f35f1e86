import { expect, test } from "./fixtures.ts";

test("an announcement is shown as text, to latecomers too, until it is dismissed or cleared", async ({
  server,
  visit,
}) => {
  const text = "We restart at <b>22:00</b> UTC. Games go on.";
  const banner = ({ page }: Awaited<ReturnType<typeof visit>>) =>
    page.getByRole("alert", { name: "Announcement" });
  const early = await visit("/", { webgl: false });
  expect(server.admin("announce", text).status).toBe(0);
  await expect(banner(early)).toHaveText(text);
  const late = await visit("/", { webgl: false });
  await expect(banner(late)).toHaveText(text);

  await banner(early).getByRole("button").click();
  await expect(banner(early)).toBeHidden();
  let received = "";
  early.page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      received += payload;
    }),
  );
  await early.page.reload();
  await expect.poll(() => received).toContain("22:00");
  await expect(early.status).toBeVisible();
  await expect(banner(early)).toBeHidden();
  expect(server.admin("announce", "--clear").status).toBe(0);
  await expect(banner(late)).toBeHidden();

  expect(server.admin("announce", text).status).toBe(0);
  await expect(banner(early)).toHaveText(text);
});

test("an announcement moves no board, and elsewhere covers neither the masthead nor a title", async ({
  server,
  visit,
}) => {
  const viewport = { width: 360, height: 740 };
  const visitor = await visit("/local?rules=chess&seats=me,me", { webgl: false, viewport });
  const { page } = visitor;
  const banner = page.getByRole("alert", { name: "Announcement" });
  const cell = page.locator(".cell").first();
  const before = await cell.boundingBox();
  expect(server.admin("announce", "Club night is on Friday, in room 12.").status).toBe(0);
  await expect(banner).toBeInViewport();
  expect(await cell.boundingBox()).toEqual(before);

  await visitor.follow("/lobby");
  await expect(visitor.status).toHaveText("Lobby");
  await expect(banner).toBeInViewport();
  for (const part of [visitor.button("Menu"), visitor.status]) await part.click({ trial: true });
});
