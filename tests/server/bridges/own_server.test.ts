import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { program } from "../lichess/fixtures.ts";
import { Server } from "../support/server.ts";
import { type Bridge, lichess } from "./bridge.ts";

const server = new Server();
beforeAll(() => server.start());
afterAll(() => server.remove());

async function enter(name: string, mode: "bot" | "board", ...args: string[]): Promise<Bridge> {
  const { token } = await program(server, name, mode);
  const trusted = ["--ca-file", join(server.data, "self-signed.pem")];
  const bridge = lichess(mode, server.tlsUrl, token, ...trusted, ...args);
  await bridge.says(`Logged in as ${name}`);
  return bridge;
}

async function move(player: Bridge, text: string): Promise<void> {
  await player.saysNext("Your move.");
  player.type(text);
}

test("two bots play two games of Chess960 to their ends, and agree on the results", async () => {
  const weak = await enter("Weak", "bot", "--games", "2", "--level", "1", "--greeting", "Hello");
  const terms = ["--challenge", "Weak", "--variant", "chess960", "--clock", "30+5"];
  const strong = await enter("Strong", "bot", "--games", "2", ...terms);
  expect([await weak.exit, await strong.exit]).toEqual([0, 0]);
  const results = ({ output }: Bridge) => output.match(/^.* Game over: .*/gm)?.sort();
  expect(results(strong)).toHaveLength(2);
  expect(results(strong)).toEqual(results(weak));
  expect(strong.text).toContain("<Weak> Hello");
  expect(strong.text + weak.text).not.toMatch(/was not taken|aborted/);
});

test("two people meet by a seek, chat, take back and agree to a draw", async () => {
  const people = [await enter("Ada", "board"), await enter("Bea", "board")] as const;
  for (const person of people) person.type("seek 15+10");
  for (const person of people) await person.says(/Playing \w+ against/);
  const [white, black] = people[0].text.includes("Playing White") ? people : [people[1], people[0]];
  await move(white, "e4");
  await move(black, "e5");
  await move(white, "Ke2");
  await white.saysNext("2. Ke2");
  white.type("say oops, sorry");
  white.type("takeback");
  await black.saysNext("asks to take back");
  await black.says("> oops, sorry");
  black.type("takeback");
  await move(white, "Nf3");
  await black.saysNext("2. Nf3");
  black.type("draw");
  await white.saysNext("offers a draw");
  white.type("draw");
  for (const person of people) await person.saysNext("Game over: 1/2-1/2 (draw)");
});

test("a person's game against the bot goes on after the server is killed", async () => {
  const bot = await enter("Robo", "bot", "--games", "1", "--accept", "casual");
  const person = await enter("Cyd", "board");
  person.type("challenge Nobody 10+0");
  await person.saysNext("No game with Nobody");
  person.type("challenge Robo 10+0 rated");
  await person.saysNext("No game with Robo: declined");
  person.type("challenge Robo 10+0 white");
  await move(person, "Nf3");
  await person.saysNext("1... ");

  await server.stop("SIGKILL");
  await server.start();
  await move(person, "Ng1");
  await person.saysNext("2... ");
  person.type("resign");
  expect(await bot.exit).toBe(0);
  expect(bot.text).toMatch(/connecting again.*Game over: 0-1 \(resign\)/s);
});
