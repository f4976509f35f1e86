import { afterAll, beforeAll, expect, test } from "vitest";
import { Caller, password } from "../support/caller.ts";
import { Server } from "../support/server.ts";

const server = new Server(["--rate-scale", "1"]);
beforeAll(() => server.start());
afterAll(() => server.remove());

let addresses = 1;
const newAddress = () => `127.0.0.${++addresses}`;
const caller = (address = newAddress()) => new Caller(server, address);

/** Too long to be hashed, so that the test is quick. It counts like any other. */
const wrong = "x".repeat(1000);

/** Guesses until it is told to wait, and returns how often it could. */
async function guessesBy(guesser: Caller, name: string): Promise<number> {
  for (let guesses = 0; ; guesses++) {
    const typed = guesses % 2 ? name.toUpperCase() : name;
    const code = await guesser.refusal("POST /login", { name: typed, password: wrong });
    if (code === "rate-limited") return guesses;
    expect(code).toBe("wrong-credentials");
  }
}

/** Guesses from one new browser after another, until a new one gets no guess. */
async function guessesByMany(name: string, address: () => string): Promise<number> {
  const guesses = await guessesBy(await caller(address()).asGuest(), name);
  return guesses && guesses + (await guessesByMany(name, address));
}

function expectAllowance(guesses: number, burst: number, intervalMs: number, began: number) {
  expect(guesses).toBeGreaterThanOrEqual(burst);
  expect(guesses).toBeLessThanOrEqual(burst + (Date.now() - began) / intervalMs);
}

test("a stranger's guesses stop the stranger, and not the owner in the next browser", async () => {
  await caller().register("Alan");
  const school = newAddress();
  const [stranger, began] = [await caller(school).asGuest(), Date.now()];
  expectAllowance(await guessesBy(stranger, "Alan"), 10, 60_000, began);
  expect(await stranger.refusal("POST /login", { name: "Alan", password })).toBe("rate-limited");
  await (await caller(school).asGuest()).logIn("Alan");
});

test("all the browsers of one address cannot keep the owner out at another", async () => {
  await caller().register("Joan");
  const [address, began] = [newAddress(), Date.now()];
  expectAllowance(await guessesByMany("Joan", () => address), 30, 30_000, began);
  await caller().logIn("Joan");
});

test("many addresses guess slowly too, and a browser that was logged in still gets in", async () => {
  const trustOf = async (browser: Caller, line: string, body?: object) =>
    (await browser.call(line, body)).headers["set-cookie"]?.[1]?.split(";")[0] ?? "";
  const owner = await caller().asGuest();
  const outdated = await trustOf(owner, "POST /register", { name: "Gordon", password });
  const right = { name: "Gordon", password: "battery staple" };
  await owner.ok("PUT /account/password", { password, new_password: right.password });
  const trust = await trustOf(owner, "POST /session");
  const classmate = await caller().asGuest();
  classmate.cookie += `; ${trust}`;
  const shared = await trustOf(classmate, "POST /register", { name: "Mavis", password });

  const began = Date.now();
  expectAllowance(await guessesByMany("Gordon", newAddress), 90, 12_000, began);
  const holding = (cookie: string) => Object.assign(caller(), { cookie });
  expect(await guessesBy(holding(outdated), "Gordon")).toBeLessThan(10);
  await guessesByMany("Gordon", newAddress);
  await holding(trust).ok("POST /login", right);
  await holding(shared).ok("POST /login", right);
  expect(await guessesBy(holding(trust), "Gordon")).toBeLessThan(20);
});
