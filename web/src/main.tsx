import { render } from "preact";
import { App } from "./app.tsx";
import { Client, ClientContext } from "./client.ts";
import { dialServer } from "./net/transport.ts";
import { registerOffline } from "./offline/register.ts";
import { applyAppearance } from "./settings/appearance.ts";
import { installPieceSprite } from "./ui/piece_sprite.ts";

const client = new Client(dialServer);
applyAppearance();
render(
  <ClientContext.Provider value={client}>
    <App />
  </ClientContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
installPieceSprite(client.connection.hello);
registerOffline();
