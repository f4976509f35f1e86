// The page and the command line, on the same files.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeText, encodingOf } from "../../web/src/ui/decode_text.ts";
import { scratchFolder } from "../server/bridges/bridge.ts";
import { root } from "../server/support/server.ts";

function encode(text: string, encoding: string): Buffer {
  if (encoding === "UTF-8") return Buffer.from(text);
  if (encoding === "UTF-16LE") return Buffer.from(`\uFEFF${text}`, "utf16le");
  if (encoding === "UTF-16BE") return encode(text, "UTF-16LE").swap16();
  const page = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, at) => at));
  return Buffer.from([...text].map((character) => page.indexOf(character)));
}

/** Runs the program with the bytes as its last argument's file. */
function sixfold(bytes: Buffer, ...args: string[]) {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, bytes);
  const program = join(root, "build/bin/sixfold");
  return spawnSync(program, [...args, file], { encoding: "utf8", maxBuffer: 2 ** 26 });
}

const game = (white: string, comment = "Good") =>
  `[Event "World Championship"]\r\n[White "${white}"]\r\n\r\n1. e4 {${comment}} e5 *\r\n\r\n`;

test.each([
  ["windows-1251", "Карпов, Анатолий", "Good"],
  ["windows-1251", "Таль", "Лучше было играть конём на край доски."],
  ["windows-1251", "Пономарьов, Руслан", "Good"],
  ["windows-1252", "Réti", "Good"],
  ["windows-1252", "Hübner", "Weiß steht äußerst gut"],
  ["windows-1252", "Gonçalves, João", "Posição difícil"],
  ["windows-1252", "Paoli", "Il Bianco è meglio, ma è difficile"],
  ["windows-1252", "Ståhlberg", "“Quoted”, for 5 € – ½"],
  ["UTF-8", "Réti", "Good"],
  ["UTF-8", "Tal", "∞"],
  ["UTF-8", "Таль", "丁立人 😀"],
  ["UTF-16LE", "Tal", "Good"],
  ["UTF-16LE", "Таль", "丁立人 😀"],
  ["UTF-16BE", "Réti", "丁立人 😀"],
])("both read %s with the name %s and the comment %s", (encoding, white, comment) => {
  const bytes = encode(game(white, comment), encoding);
  expect(encodingOf(bytes)).toBe(encoding);
  expect(decodeText(bytes)).toBe(game(white, comment));

  const { status, stdout, stderr } = sixfold(bytes, "pgn", "--rewrite");
  expect(status).toBe(0);
  expect(stdout).toContain(`[White "${white}"]`);
  expect(stdout).toContain(comment);
  expect(stderr).toMatch(encoding.startsWith("UTF") ? /^$/ : `was read as ${encoding}`);
});

test.each(["windows-1251", "UTF-8", "UTF-16LE"])(
  "both read all of a long file in %s that begins in ASCII",
  (encoding) => {
    const text = game("Tal").repeat(3000) + game("Карпов", "Ход конём ".repeat(7)).repeat(12_000);
    const bytes = encode(text, encoding);
    expect(decodeText(bytes) === text).toBe(true);
    const { stdout } = sixfold(bytes, "pgn", "--rewrite");
    expect(stdout.match(/"Карпов"/g)).toHaveLength(12_000);
    expect(stdout.match(/конём/g)).toHaveLength(7 * 12_000);
  },
);

test("a code page that is not detected can be named", () => {
  const bytes = encode(game("Dvořák"), "windows-1250");
  expect(decodeText(bytes, "windows-1250")).toContain("Dvořák");
  const read = (encoding: string) => sixfold(bytes, "pgn", "--rewrite", "--encoding", encoding);
  expect(read("windows-1250")).toMatchObject({
    stdout: expect.stringContaining("Dvořák"),
    stderr: "",
  });
  expect(read("utf-8").stderr).toContain("has bytes that are not utf-8");
  expect(read("czech")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("'czech' is not an encoding"),
  });
});

test.each(["UTF-16LE", "windows-1252"])("the command line's other files may be %s", (encoding) => {
  const out = (text: string, ...args: string[]) => sixfold(encode(text, encoding), ...args).stdout;
  expect(out("A04\tRéti's Way\t1. Nf3\r\n", "opening", "Nf3", "--names")).toContain("Réti's Way");
  const rules = { format: "sixfold-rules", version: 1, id: "a/1", laws: "classic/2", title: "Zoë" };
  expect(out(JSON.stringify(rules), "rules", "--rules-file")).toContain('"Zoë"');
  const problem = '7k/8/6K1/8/8/8/8/R7 w - - bm Ra2; id "Réti";\r\n';
  expect(out(problem, "suite", "--depth", "2", "--json")).toContain("Réti");
});
