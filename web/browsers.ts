/**
 * The oldest browsers that the client works in. The build compiles for them, the page names them to
 * older ones, and eslint.config.ts allows no feature that they lack.
 */
export const OLDEST_BROWSERS = [
  { name: "Chrome", id: "chrome", version: 117 },
  { name: "Edge", id: "edge", version: 117 },
  { name: "Firefox", id: "firefox", version: 125 },
  { name: "Safari", id: "safari", version: 17 },
  { name: "iOS", id: "ios", version: 17 },
];

export const BUILD_TARGETS = OLDEST_BROWSERS.map(({ id, version }) => `${id}${version}`);

export const OLDEST_BROWSERS_IN_WORDS = new Intl.ListFormat("en-GB", {
  type: "disjunction",
}).format(OLDEST_BROWSERS.map(({ name, version }) => `${name} ${version}`));
