import "./ui/theme.css";
import "./ui/controls.css";
import "./app.css";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { useClient } from "./client.ts";
import { CreateScreen } from "./screens/create/create_screen.tsx";
import { HomeScreen } from "./screens/home/home_screen.tsx";
import { lazy } from "./ui/lazy.tsx";
import logo from "./ui/logo.svg";
import { Message } from "./ui/message.tsx";

const NOTICE_MS = 8000;

const TableScreen = lazy(
  async () => (await import("./screens/table/table_screen.tsx")).TableScreen,
);

function ConnectionBadge() {
  const { state, latencyMs } = useClient().connection;
  const label = { connecting: "Connecting…", online: "Online", reconnecting: "Reconnecting…" };
  return (
    <span class={`connection ${state.value}`}>
      <span role="status" aria-label="Connection">
        {label[state.value]}
      </span>
      {state.value === "online" && latencyMs.value !== undefined && (
        <span class="latency">{latencyMs.value} ms</span>
      )}
    </span>
  );
}

function Header() {
  const name = useClient().connection.hello.value?.account.name;
  return (
    <header class="masthead">
      <a class="brand" href="/">
        <img src={logo} alt="" width={26} height={26} />
        Sixfold
      </a>
      <a class="masthead-link" href="/new">
        New table
      </a>
      <ConnectionBadge />
      {name && <span class="account">{name}</span>}
    </header>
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

function Screen({ url }: { url: URL }) {
  const table = /^\/t\/([a-z0-9]{12})\/?$/.exec(url.pathname)?.[1];
  if (table) return <TableScreen id={table} />;
  if (url.pathname === "/") return <HomeScreen />;
  if (url.pathname === "/new") return <CreateScreen rulesKey={url.searchParams.get("rules")} />;
  return <Message title="Nothing here" text="Check that the whole link was copied." />;
}

export function App() {
  const url = useClient().router.url.value;
  return (
    <div class="app">
      <Header />
      <Failsafe key={url.pathname + url.search}>
        <Screen url={url} />
      </Failsafe>
      <Notice />
    </div>
  );
}
