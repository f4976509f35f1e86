import { expectAccessible } from "./axe.ts";
import { expect, test } from "./fixtures.ts";

test("our move shows before the server answers, and a refused one is taken back", async ({
  visit,
}) => {
  const white = await visit("/new?rules=chess");
  const { page } = white;
  // Holds our first move, and then passes it on as one for a position that is long gone.
  const held = Promise.withResolvers<() => void>();
  let holding = true;
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((text) => {
      const command = JSON.parse(String(text));
      if (!holding || command.type !== "table.act") return server.send(text);
      holding = false;
      held.resolve(() => server.send(JSON.stringify({ ...command, seq: 1 })));
    });
  });
  await page.reload();
  await white.submitTable({ seats: { Black: "Open" } });
  await expect(page).toHaveTitle(/^Waiting/);
  await expectAccessible(page);
  const black = await visit(await white.tableLink());
  await black.button("Take a seat").click();

  const icon = page.locator("link[rel=icon]");
  await expect(page).toHaveTitle("● Your turn · Sixfold");
  const turnIcon = await icon.getAttribute("href");
  await white.click("e2", "e4");
  const release = await held.promise;
  await expect(white.cell("e4")).toHaveAccessibleName(/pawn/);
  await expect(white.moves).toHaveCount(0);
  release();
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(white.cell("e2")).toHaveAccessibleName(/pawn/);
  await expect(white.cell("e4")).not.toHaveAccessibleName(/pawn/);

  await white.click("d2", "d4");
  await expect(page).toHaveTitle("Black to move · Sixfold");
  await expect(icon).not.toHaveAttribute("href", turnIcon ?? "");
  await expect(black.heard).toContainText(["White: pawn from d2 to d4.", "Your turn."]);

  await white.button("Take back").click();
  await expect(black.heard.last()).toHaveText("White asked to take back a move.");
  await black.button("Decline").press("Enter");
  await expect(black.status).toBeFocused();
});
