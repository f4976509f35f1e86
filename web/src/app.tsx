import "./ui/theme.css";
import "./ui/controls.css";
import "./frame/frame.css";
import "./ui/layout.css";
import "./ui/states.css";
import { useClient } from "./client.ts";
import { focusContent, useArrival } from "./frame/arrival.ts";
import { LogoutNotice } from "./frame/logout_notice.tsx";
import { Masthead } from "./frame/masthead.tsx";
import { Notice, OutageBanner } from "./frame/notices.tsx";
import { OperatorAnnouncement } from "./frame/operator_announcement.tsx";
import { Unreachable, useCutOff } from "./frame/unreachable.tsx";
import { RouteName } from "./router.ts";
import { routeOf } from "./routes.tsx";
import { TableCaller } from "./tournament/table_caller.tsx";
import { Announcements } from "./ui/announce.tsx";
import { Failsafe } from "./ui/failsafe.tsx";
import { Message } from "./ui/message.tsx";

function SkipLink() {
  // The hash is left alone, because screens keep their state in it.
  const skip = (event: Event) => {
    event.preventDefault();
    focusContent();
  };
  return (
    // biome-ignore lint/a11y/useValidAnchor: It is a link within the page.
    <a class="button primary skip-link" href="#content" onClick={skip}>
      Skip to the content
    </a>
  );
}

function broken(cause: string) {
  return (
    <Message title="This page could not be shown" text={cause}>
      <button type="button" class="button" onClick={() => location.reload()}>
        Reload
      </button>
    </Message>
  );
}

export function App() {
  const { router, connection } = useClient();
  const { name, screen, needsServer, bare, board } = routeOf(
    router.url.value,
    connection.shutOut.value,
  );
  const cutOff = useCutOff();
  useArrival(router.visit.value);
  return (
    <RouteName.Provider value={name}>
      <div class="app">
        <SkipLink />
        {!bare && <Masthead needsServer={needsServer && !cutOff} />}
        {needsServer && <OutageBanner />}
        <TableCaller />
        <OperatorAnnouncement floating={!!(board || bare)} />
        <div id="content" tabIndex={-1}>
          <Failsafe key={router.visit.value.number} fallback={broken}>
            {needsServer && cutOff ? <Unreachable /> : screen}
          </Failsafe>
        </div>
        <Notice />
        <LogoutNotice />
        <Announcements />
      </div>
    </RouteName.Provider>
  );
}
