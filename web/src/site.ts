import type { SiteInfo } from "./net/api.gen.ts";
import { API, callApi } from "./net/api.ts";
import type { Connection } from "./net/connection.ts";
import { poll } from "./net/polling.ts";
import { setting } from "./settings/setting.ts";
import ownLogo from "./ui/logo.svg";

const REOPENING_POLL_MS = 60_000;

const PLAIN_SITE: SiteInfo = {
  name: "Sixfold",
  welcome: null,
  contact: null,
  access: "open",
  guests: true,
  guest_chat: true,
  logo: null,
};

/** What the site's admins have chosen. It is kept, so that no page opens under another name. */
export const site = setting<SiteInfo>(
  "site",
  PLAIN_SITE,
  (stored) => typeof (stored as SiteInfo | null)?.name === "string",
);

export function siteLogo(size: "small" | "large" = "small"): string {
  const { logo } = site.value;
  return logo ? `${API}/site/logo/${size}.png?v=${logo}` : ownLogo;
}

/** If it fails, what is known stays. */
export async function refreshSite(): Promise<void> {
  const latest = await callApi<SiteInfo>("GET", "/site").catch(() => site.peek());
  if (JSON.stringify(latest) !== JSON.stringify(site.peek())) site.value = latest;
}

/** A change of the site's access drops a guest's socket, so that is when to ask again. */
export function followSite(connection: Connection): void {
  const { hello, log, shutOut } = connection;
  void refreshSite();
  hello.subscribe((greeting) => void (greeting && log.drops.peek() > 0 && refreshSite()));
  shutOut.subscribe((out) => void (out && refreshSite()));
  // Nothing tells whoever is kept out that the site has opened, or of a login in another tab.
  poll(() => {
    if (shutOut.peek() || (hello.peek()?.account.guest && !site.peek().guests)) void refreshSite();
    connection.knock();
  }, REOPENING_POLL_MS);
}
