import { PHONE } from "./cube_player.ts";
import { expect, test } from "./fixtures.ts";
import { tapRepeatedly } from "./hands.ts";

for (const [where, address, button] of [
  ["the server's", "/new?rules=chess", "Take back"],
  ["a local", "/local?rules=chess", "Undo"],
] as const) {
  test(`a double tap on ${button} undoes one round against ${where} AI`, async ({ visit }) => {
    const player = await visit(address, PHONE);
    await player.button(/^Start/).tap();
    await player.click("g1", "f3");
    await expect(player.moves).toHaveCount(2);
    await player.click("b1", "c3");
    await expect(player.moves).toHaveCount(4);
    await tapRepeatedly(player.button(button), 150);
    await expect(player.moves).toHaveCount(2);
    await player.click("b1", "a3");
    await expect(player.moves).toHaveText(["Nf3", /./, "Na3", /./]);
  });
}

test("no slip of a finger passes, turns a layer or strands a player in the past", async ({
  visit,
}) => {
  const player = await visit("/new?rules=rubik", PHONE);
  await player.submitTable();
  await player.button("Got it").tap();
  await expect(player.button(/^Turn a layer \(needs/)).toBeDisabled();
  await tapRepeatedly(player.button(/^Pass$/), 150);
  if (await player.page.getByRole("dialog").count()) await player.button("Keep my turn").tap();
  await expect(player.moves).toHaveCount(0);
  await player.confirm("Pass");
  await expect(player.moves.first()).toHaveText(/pass/i);

  const kings = "a11=1K,h21=2K,c13=3K,h78=4K,a57=5K,e83=6K";
  await player.follow("/new?rules=rubik");
  await player.submitTable({ position: `d31=1Q,${kings} 1 1 123456 - 50,0,0,0,0,0 - 100000` });
  await player.confirm("Pass");
  await expect(player.moves).toHaveCount(6);
  await tapRepeatedly(player.button("Turn a layer"), 150);
  await expect(player.page.locator(".flat-boards .grid")).toBeInViewport({ ratio: 0.99 });
  await expect(player.moves).toHaveCount(6);
  await tapRepeatedly(player.button(/^Turn rank/), 150);
  await expect(player.moves).toHaveCount(12);
  await expect(player.status).toHaveText(/^Your turn/);

  await player.moves.first().tap();
  await expect(player.status).toHaveText("Looking back · your turn");
  await expect(player.button("Back to the game")).toBeInViewport({ ratio: 1 });
  await player.button("Back to the game").tap();
  await player.awaitTurn();
});

for (const [rules, position, board] of [
  ["classic", "d31=1K,d44=1Q,d47=4R,a88=4K 1 1 14 - 0,0,0,0,0,0 - -", ".flat-boards .grid"],
  ["chess", "4k3/8/8/8/8/6q1/7P/7K w - - 0 1", ".board-area"],
] as const) {
  test(`a double tap on Hint shows the board and the reason, in ${rules}`, async ({ visit }) => {
    const query = new URLSearchParams({ rules, position, seats: "me,ai1" });
    const player = await visit(`/local?${query}`, PHONE);
    if (rules === "classic") await player.button("Got it").tap();
    await player.awaitTurn();
    await tapRepeatedly(player.button("Hint"), 150);
    const reason = player.region("Hint").locator(".reason");
    await expect(reason).toHaveText(/\w/);
    await expect(player.page.locator(board)).toBeInViewport({ ratio: 0.99 });
    const isUncovered = (node: Element) => {
      const { left, bottom } = node.getBoundingClientRect();
      return node.contains(document.elementFromPoint(left + 1, bottom - 1));
    };
    await expect.poll(() => reason.evaluate(isUncovered)).toBe(true);
  });
}
