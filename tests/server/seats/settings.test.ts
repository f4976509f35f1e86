import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Player } from "../support/player.ts";
import { eventually, runServer, Server, temporaryFolder } from "../support/server.ts";
import { aiSeats, configure, FakeEngine, ME } from "./fixtures.ts";

const scratch = temporaryFolder();
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
const fake = new FakeEngine(scratch);

// One entry: in the start position, a2-a4.
writeFileSync(join(scratch, "odd.bin"), Buffer.from("463b96181691fc9c0218000100000000", "hex"));
writeFileSync(join(scratch, "names.tsv"), "eco\tname\tpgn\nA00\tHouse Opening\t1. a4\n");
writeFileSync(join(scratch, "notes.txt"), "no book");
mkdirSync(join(scratch, "tables"));
writeFileSync(join(scratch, "tables/KQvK.rtbw"), "no table");

const check = (toml: string, ...flags: string[]) =>
  runServer(...configure(scratch, toml), "--check-config", ...flags);

test("good settings pass the check", () => {
  const toml = `[ai]\nhash_mb = 4\nvariety_margin = 0\nvariety_plies = 8\nbook = "none"\n${fake.toml}`;
  expect(check(toml)).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["[ai]\nhash_mb = 0", "line 2: ai.hash_mb: '0' is not a whole number from 1 to"],
  ["[ai]\nhash_mb = 65536\nthreads = 1024", "lower ai.hash_mb or ai.threads: that needs"],
  ["[ai]\nvariety_margin = 999", "from 0 to 200"],
  ['[ai]\nbook = "gone.bin"', "gone.bin: No such file"],
  ['[ai]\nbook = "notes.txt"', "the opening book: "],
  ['[ai]\nopening_names = ["notes.txt"]', "the opening names: "],
  ['[ai]\nsyzygy = ["gone"]', "the tablebases: "],
  ['[ai]\nsyzygy = ["tables"]', "KQvK.rtbw"],
  ['[engines]\nname = "A"', "line 1: each engine needs a section headed [[engines]]"],
  ['[[engines]]\nname = "A"', "line 1: engines: 'A' has no program"],
  ['[[engines]]\nprogram = "x"', "the name '' is not 1 to 32 letters"],
  ['[[engines]]\nname = "built-in"\nprogram = "x"', "already an engine called 'built-in'"],
  ['[[engines]]\nname = "A"\npath = "x"', "line 3: there is no setting 'engines.path'"],
  ['[[engines]]\narguments = "--uci"', "engines.arguments must be a list"],
  ["[[engines]]\nprocesses = 0", "engines.processes: '0' is not a whole number from 1 to 64"],
  ['[[engines]]\nname = "A"\nprogram = "./gone"', "/gone: No such file"],
  ['[[engines]]\nname = "A"\nprogram = "true"', "the engine 'A': true has ended"],
  [fake.toml.repeat(2), "already an engine called 'Fake'"],
  [`${fake.toml}options = { Treads = 2 }`, "Fake 1 has no option 'Treads'"],
  [`${fake.toml}chess960 = true`, "Fake 1 does not play Chess960"],
])("faulty settings %# are refused with their cause", (toml, cause) => {
  expect(check(toml)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("a flag names an engine, in place of the file's of that name", () => {
  expect(check(fake.toml, "--engine", "Fake=true").stderr).toContain("true has ended");
  expect(check("", "--engine", "stockfish").stderr).toContain("is not NAME=PROGRAM");
});

test("seats play from the operator's book, hints use the operator's names, and the log says so", async () => {
  const toml = '[ai]\nbook = "odd.bin"\nopening_names = "names.tsv"\nsyzygy = ["tables"]';
  const server = new Server(configure(scratch, toml));
  try {
    const player = await new Player(await server.start()).connect();
    const seats = [...aiSeats("1", { level: 8 }), { ...ME, side: 2 }];
    const table = await player.create({ rules: "chess", seats });
    await eventually(() => player.notation(table)).toEqual(["a4"]);
    const { hint } = await player.do("table.hint", { table, seq: 5 });
    expect(hint.analysis.opening).toEqual({ eco: "A00", name: "House Opening" });
    expect(server.log).toContain("book_entries='1' opening_names='1'");
    expect(server.log).toMatch(/warning tablebases .*KQvK.rtbw/);
  } finally {
    await server.remove();
  }
});
