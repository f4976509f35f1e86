import { readFileSync } from "node:fs";
import {
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  parse,
  wcagContrast,
} from "culori";
import { describe, expect, test } from "vitest";
import { THEMES } from "../../web/src/settings/appearance.ts";

const SHEET = readFileSync(new URL("../../web/src/ui/colours.css", import.meta.url), "utf8");
const SIDES = ["white", "east", "north", "black", "west", "south"];
const AA_TEXT = 4.5;
const AA_GRAPHICS = 3;
/** In CIEDE2000, where about 2 is just noticeable. */
const LEAST_DIFFERENCE = 17;

const SIGHTS = {
  "full colour vision": filterDeficiencyProt(0),
  protanopia: filterDeficiencyProt(1),
  deuteranopia: filterDeficiencyDeuter(1),
  tritanopia: filterDeficiencyTrit(1),
};

describe.each(THEMES)("the %s theme", (theme) => {
  const block = SHEET.split(`[data-theme="${theme}"] {`)[1]?.split("}")[0] ?? "";
  const colour = (name: string) => {
    const parsed = parse(new RegExp(`--${name}: (#\\w+);`).exec(block)?.[1] ?? "");
    if (!parsed) throw new Error(`no colour --${name}`);
    return parsed;
  };
  const expectContrast = (fronts: string[], backs: string[], least: number) => {
    for (const front of fronts) {
      for (const back of backs) {
        const contrast = wcagContrast(colour(front), colour(back));
        expect.soft(contrast, `${front} on ${back}`).toBeGreaterThanOrEqual(least);
      }
    }
  };

  test("has text of AA contrast", () => {
    const inks = ["text", "muted", "accent", "good", "danger", "warning", "advice"];
    expectContrast(inks, ["page", "surface", "raised"], AA_TEXT);
    expectContrast(["text", "muted"], ["raised-hover", "chosen"], AA_TEXT);
    expectContrast(["on-accent"], ["accent", "accent-hover"], AA_TEXT);
  });

  test("has edges of fields and marks of White and Black that stand out from a card", () => {
    expectContrast(["edge", "white-mark", "black-mark"], ["surface"], AA_GRAPHICS);
  });

  test.each(Object.entries(SIGHTS))("keeps the six sides apart in %s", (_, see) => {
    const difference = differenceCiede2000();
    for (const [index, one] of SIDES.entries()) {
      for (const other of SIDES.slice(0, index)) {
        const apart = difference(see(colour(one)), see(colour(other)));
        expect.soft(apart, `${one} and ${other}`).toBeGreaterThanOrEqual(LEAST_DIFFERENCE);
      }
    }
  });
});
