import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useClient } from "../client.ts";
import { type ApiFailure, callApi } from "../net/api.ts";
import { poll } from "../net/polling.ts";
import { Skeleton } from "./empty_state.tsx";
import { Loading, Message } from "./message.tsx";

export interface Resource<Value> {
  value?: Value;
  failure?: ApiFailure;
  /** Asks again. The value stays meanwhile, and also if that fails. */
  reload(): void;
}

/** What the HTTP API has at `path`, read once there is a session and again with each new one. */
export function useResource<Value>(path: string | undefined): Resource<Value> {
  const hello = useClient().connection.hello.value;
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{ key?: string; value?: Value; failure?: ApiFailure }>({});
  const key = `${hello?.account.id} ${path}`;
  useEffect(() => {
    if (!hello || path === undefined) return;
    let wanted = true;
    callApi<Value>("GET", path).then(
      (value) => wanted && setState({ key, value }),
      (failure) => wanted && setState((old) => ({ ...(old.key === key && old), key, failure })),
    );
    return () => {
      wanted = false;
    };
  }, [hello, path, attempt]);
  return { ...(state.key === key && state), reload: () => setAttempt((count) => count + 1) };
}

const POLL_MS = 10_000;

/** Reloads a resource now and then, while the page is in sight. */
export function usePolling(reload: () => void, intervalMs = POLL_MS): void {
  useEffect(() => poll(reload, intervalMs), []);
}

function Retry({ of }: { of: Resource<unknown> }) {
  return (
    <button type="button" class="button" onClick={of.reload}>
      Try again
    </button>
  );
}

/** Stands in for a part of a page until its resource is there. */
export function Awaiting({ of }: { of: Resource<unknown> }) {
  if (!of.failure) return <Skeleton />;
  return (
    <div class="empty" role="alert">
      <p class="sentence">{of.failure.message}</p>
      <Retry of={of} />
    </div>
  );
}

/** Stands in for a whole page, about a `noun` such as "player". */
export function AwaitingPage({ of, noun }: { of: Resource<unknown>; noun: string }) {
  if (!of.failure) return <Loading />;
  if (of.failure.code === "not-found") {
    return <Message title={`No such ${noun}`} text="Check that the whole link was copied." />;
  }
  return (
    <Message title={`This ${noun} cannot be shown`} text={of.failure.message}>
      <Retry of={of} />
    </Message>
  );
}

/** The rows of a resource, or why there are none. */
export function Rows<Value>(props: {
  of: Resource<Value>;
  empty: string;
  children(value: Value): ComponentChildren[];
}) {
  if (!props.of.value) return <Awaiting of={props.of} />;
  const rows = props.children(props.of.value);
  return rows.length > 0 ? <ul class="rows">{rows}</ul> : <p class="empty muted">{props.empty}</p>;
}
