import { render } from "preact";
import { App } from "./app.tsx";
import { Client, ClientContext } from "./client.ts";
import { isProvisional } from "./engine/late_modules.ts";
import { keepTab } from "./frame/tab.ts";
import { dialServer } from "./net/transport.ts";
import { keepSubscribed } from "./notifications/choice.ts";
import { watchForInstall } from "./offline/install.ts";
import { registerOffline } from "./offline/register.ts";
import { ReloadOffer } from "./offline/reload_offer.tsx";
import { StillBuilding } from "./offline/still_building.tsx";
import { applyAppearance } from "./settings/appearance.ts";
import { followSite } from "./site.ts";
import { installPieceSprite } from "./ui/piece_sprite.ts";

function start(): void {
  const client = new Client(dialServer);
  applyAppearance();
  render(
    <ClientContext.Provider value={client}>
      <App />
      {isProvisional() ? <StillBuilding /> : <ReloadOffer />}
    </ClientContext.Provider>,
    document.body.appendChild(document.createElement("div")),
  );
  followSite(client.connection);
  keepTab(client.turns);
  keepSubscribed(client);
  watchForInstall();
  installPieceSprite(client.connection.hello);
  registerOffline();
}

// public/old_browser.js has run by now.
if (document.getElementById("old-browser")?.hidden) start();
