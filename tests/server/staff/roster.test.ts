import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import { Server } from "../support/server.ts";
import { listing, withRole } from "./fixtures.ts";

const server = new Server();
let admin: Caller;
beforeAll(async () => {
  await server.start();
  admin = await withRole(server, "TakenN", "admin");
});
afterAll(() => server.remove());

const read = (text: string) => admin.call("POST /admin/roster", { text });
const members = () => server.sql("select count(*) from accounts where password_hash is not null");

test.each([
  ["a pasted list", "Ada Lovelace\r\n\r\n  José  Núñez \r\n"],
  ["surnames first", "Lovelace, Ada\nNúñez, José"],
  ["surnames first, under a title", "Name\nLovelace, Ada\nNúñez, José"],
  ["a numbered list", "1. Ada Lovelace\n2) José Núñez"],
  ["bullets", "- Ada Lovelace\n• José Núñez"],
  ["recipients of a mail", "Ada Lovelace <ada@school.example>\nJosé Núñez <j@school.example>"],
  ["pasted cells", "1\tAda\tLovelace\t7b\n2\tJosé\tNúñez\t7b"],
  ["CSV with no header", "Ada,Lovelace,ada@school.example\nJosé,Núñez,"],
  ["CSV with a header", "\uFEFFNo,Last name,First name\n1,Lovelace,Ada\n2,Núñez,José\n,,\n"],
  ["a German sheet with a title", "Klasse 7b;\n;\nName;Vorname\nLovelace;Ada\nNúñez;José"],
  ["a sheet titled like a column", "Students\nFirst name,Last name\nAda,Lovelace\nJosé,Núñez"],
  ["names beside surnames", "Name,Surname\nAda,Lovelace\nJosé,Núñez"],
  ["whole names beside first ones", "First name,Full name\nAda,Ada Lovelace\nJosé,José Núñez"],
  ["names in quotes", 'Student,Class\n"Lovelace, Ada",7b\n"Núñez, José",7b'],
])("a roster is read from %s", async (_form, text) => {
  expect((await read(text)).body.people).toEqual([
    { person: "Ada Lovelace", name: "AdaL", namesake: null },
    { person: "José Núñez", name: "JoseN", namesake: null },
  ]);
});

test.each([
  ["Ada Lovelace\nAda Lang\nada l\nTaken Name", "AdaL AdaL2 adaL3 TakenN2"],
  ["knight_rider\nkid7\nLi\nX\nada.l@school.example", "knight_rider kid7 Li2 X10 adal"],
  ["Иван Петров\nMary Ann O’Neil\nAda 李", "IvanP MaryAnnO AdaL"],
  [
    "Maximiliana-Wilhelmina Zed\nMaximiliana-Wilhelmina Zoe",
    "Maximiliana-WilhZ Maximiliana-WilhZ2",
  ],
  ["Name,Username\nAda Lovelace,countess\nAlan Turing,", "countess AlanT"],
])("%j gets free names that can be registered", async (text, names) => {
  const { people } = (await read(text)).body;
  expect(people.map((row: Message) => row.name).join(" ")).toBe(names);
});

test.each([
  ["", "nobody in it"],
  ["First name,Last name\n", "nobody in it"],
  ["Ada\n???", "line 2: there is no name in it"],
  ["Ada, Bea, Cyd", "line 1: it has several names"],
  ['Ada\n"Bea', "line 2: a quote is never closed"],
  ["Ada\n".repeat(101), "line 101: a list has 100 people at most"],
])("unfit roster %# is refused with its cause", async (text, cause) => {
  expect(await read(text)).toMatchObject({ status: 400, text: expect.stringContaining(cause) });
});

test("accounts are made all or none, and their logins work", async () => {
  const before = members();
  for (const [names, code] of [
    [["Fine", "takenn"], "name-taken"],
    [["Fine", "FINE"], "name-taken"],
    [["Fine", "no good"], "invalid-name"],
    [[], "malformed-request"],
  ]) {
    expect(await admin.refusal("POST /admin/members", { names })).toBe(code);
  }
  expect(members()).toBe(before);

  const { logins } = await admin.ok("POST /admin/members", { names: ["One", "Two"] });
  expect(logins).toMatchObject([{ name: "One" }, { name: "Two" }]);
  for (const login of logins) {
    await new Caller(server).ok("POST /login", login);
    expect(server.log + server.sql("select * from audit_log")).not.toContain(login.password);
  }
});

test("whoever may have an account already is pointed out, but not twins in one list", async () => {
  await admin.ok("POST /admin/members", { names: ["graceh"] });
  expect((await read("Grace Hopper\nMax Born\nMax Bell")).body.people).toMatchObject([
    { name: "GraceH2", namesake: "graceh" },
    { name: "MaxB", namesake: null },
    { name: "MaxB2", namesake: null },
  ]);
});

test("a request repeated with its key gives the same logins, and adds only new names", async () => {
  const add = async (key: string, ...names: string[]) =>
    (await admin.ok("POST /admin/members", { names, key })).logins;
  const [first, second] = await Promise.all([add("k", "Three"), add("k", "Three")]);
  expect(second).toEqual(first);
  const logins = await add("k", "Three", "Four");
  expect(logins[0]).toEqual(first[0]);
  expect(logins[1].password).not.toBe(logins[0].password);
  for (const login of logins) await new Caller(server).ok("POST /login", login);
  const other = { names: ["Three"], key: "another" };
  expect(await admin.refusal("POST /admin/members", other)).toBe("name-taken");
});

test.each(["latin1", "utf16le"] as const)("add-members reads a file in %s", async (encoding) => {
  const file = join(server.data, "class.csv");
  const mark = encoding === "utf16le" ? "\uFEFF" : "";
  writeFileSync(file, `${mark}Vorname;Nachname\r\nJürgen;Müller\r\n`, encoding);
  const before = members();
  const [planned] = listing(server, "add-members", file, "--dry-run");
  expect(planned).toMatchObject({ person: "Jürgen Müller", password: null });
  expect(members()).toBe(before);

  const [{ name, password } = {}] = listing(server, "add-members", file);
  expect(name).toBe(planned?.name);
  await new Caller(server).ok("POST /login", { name, password });
  expect(listing(server, "audit")[0]).toMatchObject({ actor: null, act: "add-member", name });
});
