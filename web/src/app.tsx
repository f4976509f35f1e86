import "./ui/theme.css";
import "./ui/controls.css";
import "./app.css";
import "./ui/layout.css";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { useClient } from "./client.ts";
import { Masthead } from "./masthead.tsx";
import { Screen } from "./routes.tsx";
import { Announcements } from "./ui/announce.tsx";
import { Message } from "./ui/message.tsx";

const NOTICE_MS = 8000;

function OutageBanner() {
  if (useClient().connection.outageSince.value === undefined) return null;
  return (
    <p class="outage" role="alert">
      The server cannot store moves just now. Clocks stand still until it can.
    </p>
  );
}

function Notice() {
  const { notice } = useClient();
  const dismiss = () => {
    notice.value = undefined;
  };
  useEffect(() => {
    const timer = setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice.value]);
  if (!notice.value) return null;
  return (
    <div class="notice" role="alert">
      <span class="sentence">{notice.value.text}</span>
      <button type="button" class="button quiet icon" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </div>
  );
}

function Failsafe({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((caught) => console.error(caught));
  if (!error) return <>{children}</>;
  return (
    <Message title="This page could not be shown" text={String(error.message ?? error)}>
      <button type="button" class="button" onClick={() => location.reload()}>
        Reload
      </button>
    </Message>
  );
}

export function App() {
  const { url, visit } = useClient().router;
  return (
    <div class="app">
      <Masthead />
      <OutageBanner />
      <Failsafe key={visit.value.number}>
        <Screen url={url.value} />
      </Failsafe>
      <Notice />
      <Announcements />
    </div>
  );
}
