import type { Server } from "../server/support/server.ts";
import { expectFitInEachTheme } from "./axe.ts";
import { expect, test } from "./fixtures.ts";
import { PASSWORD, type Visitor } from "./visitor.ts";

const PHONE = { viewport: { width: 360, height: 740 }, webgl: false };

/** The moves after the first of the puzzle that is shown. */
async function solutionOf({ page }: Visitor, server: Server): Promise<string[]> {
  await expect(page).toHaveURL(/id=\w+/);
  const id = new URL(page.url()).searchParams.get("id");
  return server.sql(`select moves from puzzles where id = '${id}'`).split(" ").slice(1);
}

async function type(solver: Visitor, move: string): Promise<void> {
  await solver.page.getByLabel("Type a move").fill(move);
  await solver.page.keyboard.press("Enter");
}

test("the daily chess puzzle is solved by keyboard, and begins a streak", async ({
  visit,
  server,
}) => {
  const solver = await visit("/", { webgl: false });
  const { page } = solver;
  await expect(page.getByRole("link", { name: /Daily chess/ })).toHaveAttribute("href", /id=/);
  await page.getByRole("link", { name: /Daily chess/ }).click();
  const task = solver.region("Task");
  await expect(task).toContainText("Find the best move for");
  await expect(page.locator(".standing")).toContainText("Daily puzzle");
  await type(solver, "a1a1");
  await expect(page.getByLabel("Type a move")).toHaveAttribute("aria-invalid", "true");
  const solution = await solutionOf(solver, server);
  for (const [index, move] of solution.entries()) {
    if (index % 2 === 0) await type(solver, move);
    else await expect(solver.heard.filter({ hasText: " played " })).toHaveCount((index + 3) / 2);
  }
  await expect(task).toContainText("Solved!");
  await expect(page.locator(".standing")).toContainText(/\+\d+.*1\sday/);
  await expect(solver.region("About this puzzle")).toContainText("confirmed by Stockfish");
  await expect(solver.button("Next puzzle")).toBeFocused();
  await expectFitInEachTheme(page);

  await page.reload();
  await expect(page.locator(".standing")).toContainText("Tried before, so unrated");
  await page.goto("/");
  await expect(page.getByLabel("Today")).toContainText(/Solved.*Streak of 1\sday/);
  await page.getByRole("link", { name: /Streak of/ }).click();
  await expect(solver.region("Chess")).toContainText("1 of 1");
  await expectFitInEachTheme(page);
});

test("a newcomer's first cube puzzles are single captures among few pieces", async ({
  visit,
  server,
}) => {
  const solver = await visit("/puzzles", { webgl: false });
  const { page } = solver;
  await solver.region("Cube chess").getByRole("link", { name: "Solve at your level" }).click();
  const [move = "", ...rest] = await solutionOf(solver, server);
  const address = page.url();
  expect(rest).toEqual([]);
  await page.reload();
  await expect(solver.region("Task")).toContainText("Find the best move");
  const pieces = (await solver.position()).filter((cell) =>
    /king|queen|rook|bishop|knight|pawn/.test(cell),
  );
  expect(pieces.length).toBeLessThan(12);
  const [from = "", to = ""] =
    move.match(/[a-h]\d\d/g)?.map((at) => at.replace(/\d$/, ".L$&")) ?? [];
  await solver.move(from, to);
  await expect(solver.region("Task")).toContainText(/Solved!.* takes a/);
  await expectFitInEachTheme(page);

  await solver.button("Next puzzle").click();
  await expect(solver.region("Task")).toContainText("Find the best move");
  expect(page.url()).not.toBe(address);
  await page.goBack();
  await expect(page.locator(".standing")).toContainText("Tried before");

  // As in another tab: this one's socket closes, and the next greets the new account.
  await page.evaluate(
    (body) =>
      navigator.locks.request("session", async () => {
        const headers = { "Content-Type": "application/json" };
        await fetch("/api/v1/register", { method: "POST", headers, body });
      }),
    JSON.stringify({ name: "Second", password: PASSWORD, carry_over: false }),
  );
  await expect(solver.name).toHaveText("Second");
  await expect(page.locator(".standing")).toHaveText(/^(?!.*Tried before).*Your rating/);
});

test.describe("on a phone", () => {
  test.use({ outage: true, foreseen: /net::ERR_FAILED/ });

  test("a wrong move counts once, and one that never arrived not at all", async ({
    visit,
    server,
  }) => {
    const solver = await visit("/puzzle?game=chess&theme=fork", PHONE);
    const { page } = solver;
    const task = solver.region("Task");
    const [right = ""] = await solutionOf(solver, server);
    await expect(task).toContainText("Find the best move");
    const start = await solver.position();

    await page.route("**/attempt", (route) => route.abort(), { times: 1 });
    await type(solver, right);
    await expect(task).toContainText("cannot be reached");
    expect(await solver.position()).toEqual(start);

    const others = page.locator(`.cell.movable:not([aria-label^="${right.slice(0, 2)}"])`);
    await others.first().click();
    await solver.targets.first().click();
    await expect(task).toContainText("not the best move");
    await expect(page.locator(".standing")).toContainText(/−\d+/);
    await expect.poll(() => solver.position()).toEqual(start);
    await solver.button("Show the answer").click();
    await expect(task).toContainText("The answer:");
    await expect(solver.region("About this puzzle")).toContainText("Fork");
    await page.goto("/puzzles");
    await expect(solver.region("Chess")).toContainText("0 of 1");
  });
});

test("a mate that was missed in one's own game comes back as a puzzle", async ({ visit }) => {
  const white = await visit("/puzzle?game=chess&theme=own", { webgl: false });
  await expect(white.status).toHaveText("No puzzle is left");
  await white.page.goto("/new?rules=chess");
  await white.submitTable({ seats: { Black: "Open" } });
  const black = await visit(await white.tableLink(), { webgl: false });
  await black
    .button(/Take|Sit/)
    .first()
    .click();
  const moves = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "a2a3"];
  for (const [index, move] of moves.entries()) {
    await (index % 2 === 0 ? white : black).click(move.slice(0, 2), move.slice(2));
  }
  await black.confirm("Resign");
  await expect(white.result).toBeVisible();

  await white.page.goto("/puzzle?game=chess&theme=own");
  await expect(white.page.locator(".teaching")).toHaveText("Black played Nf6.");
  await white.move("h5", "f7");
  await expect(white.region("Task")).toContainText("Solved!");
  await expect(white.link("From your own game")).toBeVisible();
});

test("on a phone the flat board follows the rival's reply in a cube puzzle", async ({
  visit,
  server,
}) => {
  const solver = await visit("/puzzles", PHONE);
  await expect(solver.region("Cube chess")).toBeVisible();
  const cells = (move: string) => move.match(/[a-h]\d\d/g) ?? [];
  const differ = (a = "", b = "") => [...a].every((part, axis) => part !== b[axis]);
  // Its reply ends in another layer than the move before, however the cube is cut.
  const [id, , move = "", reply = ""] =
    server
      .sql("select id || ' ' || moves from puzzles where game = 'cube' order by id")
      .split("\n")
      .map((row) => row.split(" "))
      .find(([, , own = "", next = ""]) => next && differ(cells(own)[1], cells(next)[1])) ?? [];
  await solver.follow(`/puzzle?id=${id}`);
  await type(solver, move);
  const end = cells(reply)[1]?.replace(/\d$/, ".L$&");
  await expect(solver.page.locator(`.cell[aria-label^="${end}"]`)).toBeInViewport();
});
