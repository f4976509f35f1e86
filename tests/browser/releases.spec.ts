import { expect, test } from "./fixtures.ts";

test("a browser that is too old is told which will do, and nothing starts", async ({ visit }) => {
  const { page } = await visit();
  const notice = page.getByText("This browser is too old");
  await expect(page.getByRole("banner")).toBeVisible();
  await expect(notice).toBeHidden();

  await page.addInitScript("delete HTMLElement.prototype.popover");
  await page.reload();
  await expect(notice).toContainText("Firefox 125, Safari 17 or iOS 17");
  await expect(notice).toBeVisible();
  await expect(page.getByRole("banner")).toBeHidden();
});

test("a tab that is greeted in another protocol offers a reload", async ({ visit }) => {
  const player = await visit();
  let protocol = 2;
  await player.page.routeWebSocket(/./, (socket) => {
    socket
      .connectToServer()
      .onMessage((text) =>
        socket.send(String(text).replace(/"protocol":\d+/, `"protocol":${protocol}`)),
      );
  });
  await player.page.reload();
  const offer = player.page.getByText("Sixfold has been updated");
  await expect(offer).toBeVisible();

  protocol = 1;
  await Promise.all([player.page.waitForEvent("load"), player.button("Reload").click()]);
  await expect(player.connection).toHaveText("Online");
  await expect(offer).toBeHidden();
});

test.describe("when a part of the client cannot be fetched", () => {
  test.use({ refusals: true, foreseen: /could not be downloaded/ });

  test("the tab says so, and names an upgrade if there was one", async ({ visit }) => {
    const player = await visit();
    const { page } = player;
    await page.route(/assets\/(analysis|studio)_screen.*js$/, (route) =>
      route.fulfill({ status: 404 }),
    );
    await player.link("Analysis").click();
    await expect(page.getByText("could not be downloaded")).toBeVisible();
    await expect(player.button("Reload")).toBeVisible();

    await page.route("/index.html", (route) => route.fulfill({ body: "The next release" }));
    await page.goBack();
    await page.locator('a[href="/studio"]').first().click();
    await expect(page.getByText("Sixfold has been updated")).toBeVisible();
  });
});
