import { expect, test } from "vitest";
import { Bridge } from "./bridge.ts";
import { dribble, listen, type Wire } from "./wire.ts";

const PASSWORD = "open-sesame";
const PROMPT = "\n\rfics% ";
const CREATED = `\n\r{Game 7 (Bob vs. Ann) Creating unrated blitz match.}${PROMPT}`;

/** The board after 1. e4, for one who plays Black (1) or observes (0). */
function afterE4(relation: number): string {
  const ranks = "rnbqkbnr pppppppp -------- -------- ----P--- -------- PPPP-PPP RNBQKBNR";
  const rest = `7 Bob Ann ${relation} 5 3 39 39 299 300 1 P/e2-e4 (0:01) e4 ${relation} 1 0`;
  return `\u0007\n\r<12> ${ranks} B 4 1 1 1 1 0 ${rest}${PROMPT}`;
}

async function ics(...args: string[]) {
  const server = await listen();
  const env = { SIXFOLD_ICS_PASSWORD: PASSWORD };
  return { server, bridge: new Bridge(["ics", server.address, ...args], { env }) };
}

async function askName(wire: Wire): Promise<string> {
  await dribble(wire, "Welcome\n\r\n\rlogin: ");
  return wire.line();
}

async function admit(wire: Wire): Promise<void> {
  wire.write(`\n\r**** Starting FICS session as Ann ****\n\r${PROMPT}`);
  expect([await wire.line(), await wire.line()]).toEqual(["set style 12", "iset nowrap 1"]);
}

async function admitGuest(wire: Wire): Promise<Wire> {
  expect(await askName(wire)).toBe("guest");
  wire.write('\n\rPress return to enter the server as "Ann":\n\r');
  expect(await wire.line()).toBe("");
  await admit(wire);
  return wire;
}

test("a registered player logs in, seeks and plays, with moves checked first", async () => {
  const { server, bridge } = await ics("--user", "Ann", "--seek", "5+3", "--color", "black");
  const wire = await server.next();
  expect(await askName(wire)).toBe("Ann");
  wire.write(Buffer.from("\n\rpassword: \xff\xfb\x01", "latin1"));
  expect(await wire.line()).toBe(PASSWORD);
  wire.write(`${PASSWORD}\n\r`);
  await admit(wire);
  expect(await wire.line()).toBe("seek 5 3 unrated black");

  await dribble(wire, CREATED + afterE4(1));
  await bridge.saysNext("[7] 1. e4\n  1  R N B K Q B N R\n");
  await bridge.saysNext("[7] Bob 4:59. Ann 5:00. Your move.");
  for (const typed of ["Nf5", "Nf6", "say good luck", "abort"]) bridge.type(typed);
  const sent = [await wire.line(), await wire.line(), await wire.line()];
  expect(sent).toEqual(["g8f6", "say good luck", "abort"]);
  await bridge.says("'Nf5' is illegal");

  wire.write(`Bob says: \u001b]0;hi\u0007!\n\r{Game 7 (Bob vs. Ann) Bob resigns} 0-1${PROMPT}`);
  await bridge.saysNext("Bob says:  ]0;hi!\n{Game 7 (Bob vs. Ann) Bob resigns} 0-1\n");
  bridge.type("quit");
  expect(await wire.line()).toBe("quit");
  wire.socket.end();
  expect(await bridge.exit).toBe(0);
  expect(bridge.text).not.toContain(PASSWORD);
});

test("an observer gets over garbage, a huge line and a dropped connection", async () => {
  const { server, bridge } = await ics("--observe", "Bob");
  const first = await admitGuest(await server.next());
  expect(await first.line()).toBe("observe Bob");
  first.write(`<12> nonsense\n\r${"x".repeat(100_000)}\n\r`);
  expect([await first.line(), await first.line()]).toEqual(["refresh", "refresh"]);
  await bridge.says(/a board has too few fields.*a line has more than 8192 bytes/s);
  first.write(afterE4(0));
  await bridge.saysNext("Black to move.");

  first.socket.resetAndDestroy();
  const second = await admitGuest(await server.next());
  expect(await second.line()).toBe("observe Bob");
  second.socket.end("\n\r**** Ann has arrived - you can't both be logged in. ****\n\r");
  expect(await bridge.exit).toBe(0);
  expect(bridge.text).toContain("The server has ended the session.");
});

test("a server that goes silent in a game is asked for a sign, and then left", async () => {
  const { server, bridge } = await ics("--timeout", "3");
  const first = await admitGuest(await server.next());
  first.write(CREATED + afterE4(1));
  expect(await first.line()).toBe("");
  await admitGuest(await server.next());
  await bridge.says(/no answer for 3 s; connecting again/);
  await bridge.says("resume takes it up again");
});

test.each([
  ["\n\r**** Invalid password! ****\n\r\n\rlogin: ", 2, "refuses the password of Ann"],
  ["\n\rSorry, that name is banned.\n\rlogin: ", 2, "Ann: Sorry, that name is banned."],
  ['\n\rPress return to enter the server as "Ann":', 2, "Ann is not a registered name"],
  ["\u0001\u0002 no prompt", 1, "the login has not ended within 2 s"],
])("a login that meets %j ends with its cause", async (answer, status, message) => {
  const { server, bridge } = await ics("--user", "Ann", "--timeout", status === 1 ? "2" : "15");
  const wire = await server.next();
  wire.write(`login: \n\r${answer}`);
  expect(await bridge.exit).toBe(status);
  expect(bridge.text).toContain(message);
});
