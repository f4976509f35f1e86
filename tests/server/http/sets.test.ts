import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, unexercised } from "../support/caller.ts";
import { runServer, Server, temporaryFolder } from "../support/server.ts";

const folder = temporaryFolder();

function put(path: string, content = path): string {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
  return join(folder, path);
}

put("pieces/Bois doré/white_pawn.svg");
put("pieces/Bois doré/bK.png");
put("pieces/Bois doré/notes.txt");
put("pieces/empty/notes.txt");
put("marble/Board/dark_tile.obj");
put("marble/Pieces/black_king.obj");

const server = new Server(["--pieces", join(folder, "pieces"), "--models", join(folder, "marble")]);
beforeAll(() => server.start());
afterAll(async () => {
  await server.remove();
  rmSync(folder, { recursive: true });
});

const listing = async () => (await new Caller(server).call("GET /sets")).body;

test("sets are listed with the parts that they have, and each part is served", async () => {
  const { pieces, models } = await listing();
  const address = expect.stringMatching(/^\/sets\//);
  expect(pieces).toEqual([
    { name: "Bois doré", files: { white_pawn: address, black_king: address } },
  ]);
  expect(models).toEqual([{ name: "marble", files: { dark_tile: address, black_king: address } }]);
  const image = await fetch(server.url + pieces[0].files.black_king);
  expect(image.headers.get("content-type")).toBe("image/png");
  expect(await image.text()).toBe("pieces/Bois doré/bK.png");
  const model = await fetch(server.url + models[0].files.dark_tile);
  expect(await model.text()).toBe("marble/Board/dark_tile.obj");
  expect(unexercised("sets")).toEqual([]);
});

test("an SVG comes in a sandbox, and the files beside it do not come at all", async () => {
  const address: string = server.url + (await listing()).pieces[0].files.white_pawn;
  const { headers } = await fetch(address);
  expect(headers.get("content-security-policy")).toMatch(/^sandbox; default-src 'none'[^,]*$/);
  expect(headers.get("x-content-type-options")).toBe("nosniff");
  expect((await fetch(address.replace("white_pawn.svg", "notes.txt"))).status).toBe(404);
});

put("large/set/wQ.svg", "x".repeat(2 ** 20 + 1));
put("linked/set/wP.svg");
symlinkSync(put("outside.txt"), join(folder, "linked/set/wK.svg"));

test.each([
  ["--pieces", "missing", "missing: No such file or directory"],
  ["--pieces", "large", "wQ.svg is larger than 1 MB"],
  ["--pieces", "linked", "wK.svg is a link that leads out of its set"],
  ["--models", "pieces", "holds no set: there is no such file as NAME/Pieces/white_pawn.obj"],
])("%s with the folder %s is refused with the cause", (flag, name, cause) => {
  const { status, stderr } = runServer(flag, join(folder, name), "--check-config");
  expect(stderr).toContain(cause);
  expect(status).toBe(2);
});
