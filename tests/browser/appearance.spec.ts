import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, Server, temporaryFolder } from "../server/support/server.ts";
import { expect, test } from "./fixtures.ts";

test("the theme follows the system until one is chosen, which is there before the client loads", async ({
  visit,
}) => {
  const visitor = await visit("/settings", { colorScheme: "dark" });
  const { page } = visitor;
  const html = page.locator("html");
  await expect(html).toHaveAttribute("data-theme", "dark");
  await page.emulateMedia({ colorScheme: "light" });
  await expect(html).toHaveAttribute("data-theme", "light");
  await expect(html).toHaveAttribute("data-motion", "reduced");
  await visitor.choose("Motion", "Full");
  await expect(html).toHaveAttribute("data-motion", "full");
  await visitor.choose("Theme", "Neon");

  const bare = await page.context().newPage();
  await bare.route("**/assets/*.js", (route) => route.fulfill({ contentType: "text/javascript" }));
  await bare.goto("/");
  await expect(bare.locator("body")).toHaveCSS("background-color", "rgb(8, 4, 26)");

  await visitor.confirm("Reset");
  await expect(html).toHaveAttribute("data-theme", "light");
  await expect(html).toHaveAttribute("data-motion", "reduced");
});

test("pieces can be Unicode or an operator's images, which fall back one by one", async ({
  visit,
}) => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "Discs"));
  const disc =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>';
  writeFileSync(join(folder, "Discs/white_king.svg"), disc);
  writeFileSync(join(folder, "Discs/white_queen.svg"), "<svg broken");
  const server = new Server(["--pieces", folder, "--web", join(root, "build/web")]);
  try {
    await server.start();
    const visitor = await visit("/settings", { baseURL: server.url });
    const { page } = visitor;
    await visitor.choose("Pieces", "Unicode");
    await expect(page.locator("#wn")).toContainText("♘");

    await visitor.choose("Pieces", "Discs");
    await page.reload();
    await expect(page.locator("#wk image")).toHaveAttribute("href", /white_king/);
    for (const id of ["wq", "bk"]) await expect(page.locator(`#${id} path`).first()).toBeAttached();
    await visitor.choose("Pieces", "Standard");
    await expect(page.locator("#wk image")).toHaveCount(0);
    await page.close();
  } finally {
    await server.remove();
    rmSync(folder, { recursive: true });
  }
});
