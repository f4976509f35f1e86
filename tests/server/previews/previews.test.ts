import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, inflateSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { nextFor } from "../puzzles/fixtures.ts";
import { Caller, unexercised, whiteWins } from "../support/caller.ts";
import { chessGame, type Player } from "../support/player.ts";
import { eventually, Server } from "../support/server.ts";
import { swiss, Tournament } from "../tournaments/fixtures.ts";

const PLAIN_PAGE = "<!doctype html><title>Sixfold</title>";
const server = new Server();
const anyone = new Caller(server);
let ann: Player;
let bob: Player;

beforeAll(async () => {
  const web = join(server.data, "web");
  mkdirSync(web);
  writeFileSync(join(web, "index.html"), PLAIN_PAGE);
  await server.start(["--web", web]);
  ann = await (await new Caller(server).register("Ann")).player();
  bob = await (await new Caller(server).register("Bob")).player();
});
afterAll(() => server.remove());

const page = async (path: string) => (await fetch(server.url + path)).text();

async function previewOf(path: string): Promise<Record<string, string>> {
  const tags = (await page(path)).matchAll(/<meta property="og:([\w:]+)" content="([^"<>]*)">/g);
  const plain = (text = "") => text.replaceAll(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  return Object.fromEntries([...tags].map(([, name, content]) => [name, plain(content)]));
}

/** A checksum of the pixels of what must be a whole PNG file of 1200 by 630. */
async function pictureAt(address = ""): Promise<number> {
  const file = Buffer.from(await (await fetch(new URL(address, server.url))).arrayBuffer());
  expect(file.toString("latin1", 0, 8), address).toBe("\x89PNG\r\n\x1a\n");
  const chunks: Buffer[] = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    const chunk = file.subarray(at + 4, at + 8 + file.readUInt32BE(at));
    expect(crc32(chunk)).toBe(file.readUInt32BE(at + 4 + chunk.length));
    chunks.push(chunk);
  }
  expect(String(chunks.at(-1))).toBe("IEND");
  expect([file.readUInt32BE(16), file.readUInt32BE(20), file[24], file[25]]).toEqual([
    1200, 630, 8, 2,
  ]);
  const data = chunks.filter((chunk) => chunk.toString("latin1", 0, 4) === "IDAT");
  const pixels = inflateSync(Buffer.concat(data.map((chunk) => chunk.subarray(4))));
  expect(pixels.length).toBe(630 * (1 + 3 * 1200));
  return crc32(pixels);
}

const chessPicture = (moves: string) => pictureAt(`/api/v1/board.png?moves=${moves}`);

test("a table's preview follows it from waiting to its end, with the board as it stands", async () => {
  const table = await ann.create({ rules: "chess", listed: true });
  const path = `/t/${table}`;
  const { title, image } = await previewOf(path);
  expect(title).toBe("Ann’s table of Chess");
  expect(image).toBe(`${server.url}/api/v1/tables/${table}/board.png`);
  await bob.join(table);
  await ann.play(table, 1, "e4");
  expect(await previewOf(path)).toMatchObject({
    title: "Ann vs Bob",
    description: "Chess. Watch it live.",
  });
  expect(await pictureAt(image)).toBe(await chessPicture("e4"));
  await bob.play(table, 2, "e5");
  await bob.do("table.resign", { table });
  await anyone.ok(`GET /tables/${table}/result`);
  expect(await previewOf(path)).toMatchObject({
    title: "Ann vs Bob",
    description: "Chess. Replay the game.",
  });
  expect(await pictureAt(image)).toBe(await chessPicture("e4,e5"));
  await anyone.ok(`GET /tables/${table}/board.png`);
});

test("a game among many names its people, and counts its AI", async () => {
  const seats = [1, 3, 5].map((side) => ({ side, occupant: side === 1 ? "me" : "ai" }));
  const table = await ann.create({ rules: "classic", sides: "135", listed: true, seats });
  const { title, image } = await previewOf(`/t/${table}`);
  expect(title).toBe("Ann and 2 AI");
  expect(await pictureAt(image)).not.toBe(await chessPicture(""));
});

test("a position in an address has its own picture, and a broken one is refused", async () => {
  const cube = (cell: string) =>
    `/editor?position=${cell}=1R,e64=1K,d45=4K+1+9+14+-+0,0,0,0,0,0+-+-`;
  const paths = [
    "/analysis?moves=e4,e5",
    "/analysis?moves=e4,e5&at=1",
    "/analysis?fen=6k1/8/8/8/8/8/8/R5K1_w_-_-_0_1",
    cube("e34"),
    cube("e35"),
  ];
  const pictures: number[] = [];
  for (const path of paths) pictures.push(await pictureAt((await previewOf(path)).image));
  expect(new Set(pictures).size).toBe(paths.length);
  expect(pictures[1]).toBe(await chessPicture("e4"));
  await anyone.ok("GET /board.png");
  for (const broken of ["fen=8/8", "moves=e5", "position=z99=1K", "rules=go", "fen=%FF%00"]) {
    expect(await anyone.refusal(`GET /board.png?${broken}`), broken).toBe("refused");
  }
});

test("a puzzle shows its position and whose move it is, unless it is a player's own", async () => {
  const solver = await new Caller(server).asGuest();
  await nextFor(solver, "cube");
  const cube = server.sql("select min(id) from puzzles where game = 'cube'");
  await pictureAt((await previewOf(`/puzzle?id=${cube}`)).image);

  const id = server.sql("select min(id) from puzzles where game = 'chess'");
  const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
  server.sql(`update puzzles set position = '${start}', moves = 'e2e4 e7e5' where id = '${id}'`);
  const { description, image } = await previewOf(`/puzzle?id=${id}`);
  expect(description).toBe("Find the best move for Black.");
  expect(await pictureAt(image)).toBe(await chessPicture("e4"));

  server.sql(`update puzzles set owner_id = '${solver.account.id}' where id = '${id}'`);
  for (const hidden of [id, "%00"]) {
    expect(await page(`/puzzle?id=${hidden}`)).toBe(PLAIN_PAGE);
    expect((await fetch(`${server.url}/api/v1/board.png?puzzle=${hidden}`)).ok).toBe(false);
  }
});

test("what people wrote cannot become markup", async () => {
  const name = `"><script>a&'b</title>`;
  const event = await Tournament.of(server, { ...swiss, name, listed: true });
  expect((await previewOf(`/e/${event.id}`)).title).toBe(name);
  expect(await page(`/e/${event.id}`)).not.toContain("<script>");
});

test("an unlisted table or tournament looks like one that does not exist", async () => {
  const live = (await chessGame(server, { listed: false })).table;
  const over = await whiteWins(ann, bob, { listed: false });
  await anyone.ok(`GET /tables/${over}/result`);
  const missing = await anyone.call("GET /tables/aaaaaaaaaaaa/board.png");
  for (const table of [live, over]) {
    expect(await page(`/t/${table}`)).toBe(PLAIN_PAGE);
    expect((await anyone.call(`GET /tables/${table}/board.png`)).body).toEqual(missing.body);
  }
  const event = await Tournament.of(server, { ...swiss, listed: false });
  expect(await page(`/e/${event.id}`)).toBe(PLAIN_PAGE);
});

test("a delayed game's picture is as far behind as its spectators", async () => {
  const event = await Tournament.of(server, { ...swiss, listed: true, delay_s: 300 }, 2);
  await event.act("start");
  const [{ table, seats } = {}] = await event.liveGames();
  const white = await event.socketOf(seats[0]);
  await white.watch(table);
  await white.play(table, 1, "e4");
  expect(await pictureAt(`/api/v1/tables/${table}/board.png`)).toBe(await chessPicture(""));
});

test("a closed site shows nothing", async () => {
  const table = await whiteWins(ann, bob, { listed: true });
  await anyone.ok(`GET /tables/${table}/result`);
  expect(await page(`/t/${table}`)).toContain("Ann vs Bob");
  server.sql("update site set access = 'members', version = version + 1");
  await eventually(() => page(`/t/${table}`)).toBe(PLAIN_PAGE);
  expect(await page("/analysis?moves=e4")).toBe(PLAIN_PAGE);
  for (const picture of [`/tables/${table}/board.png`, "/board.png"]) {
    expect((await anyone.call(`GET ${picture}`)).status).toBeOneOf([401, 403]);
  }
});

test("every operation on previews has been exercised", () => {
  expect(unexercised("previews")).toEqual([]);
});
