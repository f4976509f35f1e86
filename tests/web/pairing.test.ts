import { assert, expect, test } from "vitest";
import { builtInRules, loadEngine } from "../../web/src/engine/engine.ts";
import { readInvitation, writeInvitation } from "../../web/src/screens/pair/party.ts";
import { crowdMinutes, presetsFor } from "../../web/src/screens/pair/presets.ts";
import { readTerms, sharedLineups } from "../../web/src/screens/pair/terms.ts";
import { defaultClock } from "../../web/src/table/default_clock.ts";

const offered = builtInRules(await loadEngine());

function read(address: string) {
  const query = new URLSearchParams(address);
  const terms = readTerms(query, offered);
  assert(terms);
  return { terms, invitation: readInvitation(query, terms) };
}

test("every line-up can seek with its default clock, which lasts six people half an hour", () => {
  for (const rules of offered) {
    for (const sides of sharedLineups(rules)) {
      const clocks = presetsFor(rules.family, sides).map(([, , clock]) => clock);
      expect(clocks).toContainEqual(defaultClock(sides));
    }
  }
  expect(crowdMinutes("14v25v36", defaultClock("14v25v36"))).toBe(30);
});

test.each([
  ["123456", "1", 0],
  ["14v25v36", "2", 1],
  ["135v246", "2", 2],
  ["135v246", "-1", 0],
])("with the sides %s, asking for %s friends gives %d", (sides, asked, friends) => {
  expect(read(`rules=classic&sides=${sides}&friends=${asked}`).terms.friends).toBe(friends);
});

test("a party's address holds all that its members must share", () => {
  const { invitation } = read("rules=classic&sides=135v246&friends=2&party=ab12&clock=3-5");
  expect(invitation).toMatchObject({
    party: { code: "ab12", size: 3 },
    clock: defaultClock("135"),
  });
  expect(writeInvitation(invitation)).toEqual({ party: "ab12", clock: "3-5" });
});

test.each([
  "sides=135v246&friends=1&party=a+b&clock=3-5",
  "sides=135v246&friends=1&party=ab&clock=9-9",
  "sides=135&friends=1&party=ab&clock=3-5",
])("%s names no party", (address) => {
  expect(read(`rules=classic&${address}`).invitation).toBeUndefined();
});
