import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { operations } from "../server/support/caller.ts";
import { root } from "../server/support/server.ts";
import { journeys } from "./server/journeys.ts";
import { Site } from "./server/site.ts";

const SCALE = 10;

// What a feature may take beyond its job's growth, for colder caches and a shared machine.
const SLACK_RATIO = 2;
const SLACK_MS = 5;

async function timeFeatures(scale: number): Promise<Map<string, number>> {
  const site = new Site(scale);
  try {
    await site.open();
    for (const journey of journeys) await journey(site);
    return site.stopwatch.medians();
  } finally {
    await site.server.remove();
  }
}

function routesAndMessages(): string[] {
  const { $defs } = JSON.parse(readFileSync(join(root, "server/ws/protocol.schema.json"), "utf8"));
  const typeOf = ({ $ref }: { $ref: string }) => $defs[$ref.slice(8)].properties.type.const;
  const routes = operations.map(({ method, path }) => `${method} ${path}`);
  return [...routes, ...$defs.ClientMessage.oneOf.map(typeOf)];
}

test("no feature of the server grows faster than its job", async () => {
  const usual = await timeFeatures(1);
  const large = await timeFeatures(SCALE);
  const tooSlow: string[] = [];
  console.log(`ms as usual and at ${SCALE} times the size`);
  for (const [feature, ms] of usual) {
    const largeMs = large.get(feature) ?? NaN;
    console.log(...[ms, largeMs].map((each) => each.toFixed(1).padStart(7)), feature);
    const limit = ms * (feature.endsWith("grows)") ? SCALE : 1) * SLACK_RATIO + SLACK_MS;
    if (largeMs > limit && !feature.endsWith("poll)")) tooSlow.push(feature);
  }
  const timed = new Set([...usual.keys()].map((feature) => feature.replace(/(\?| \().*/, "")));
  expect(routesAndMessages().filter((name) => !timed.has(name))).toEqual([]);
  expect(tooSlow).toEqual([]);
});
