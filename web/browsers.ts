/**
 * The oldest browsers that the client works in. The build compiles for them, the page names them to
 * older ones, and eslint.config.ts allows no feature that they lack.
 */
export const OLDEST_BROWSERS = [
  { name: "Chrome", vite: "chrome", mdn: "chrome", version: 117 },
  { name: "Edge", vite: "edge", mdn: "edge", version: 117 },
  { name: "Firefox", vite: "firefox", mdn: "firefox", version: 125 },
  { name: "Safari", vite: "safari", mdn: "safari", version: 17 },
  { name: "iOS", vite: "ios", mdn: "safari_ios", version: 17 },
];

export const BUILD_TARGETS = OLDEST_BROWSERS.map(({ vite, version }) => `${vite}${version}`);

export const OLDEST_BROWSERS_IN_WORDS = new Intl.ListFormat("en-GB", {
  type: "disjunction",
}).format(OLDEST_BROWSERS.map(({ name, version }) => `${name} ${version}`));
