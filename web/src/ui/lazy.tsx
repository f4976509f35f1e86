import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { once } from "../engine/once.ts";
import { Loading } from "./message.tsx";

const NOT_FETCHED = "a part of it could not be downloaded; check your connection, and reload";

/** What `load` resolves with, or undefined until then. A failure is thrown while rendering. */
export function useLoaded<Value>(load: () => Promise<Value>): Value | undefined {
  const [result, setResult] = useState<{ value?: Value; error?: unknown }>({});
  useEffect(() => {
    load().then(
      (value) => setResult({ value }),
      (error) => setResult({ error }),
    );
  }, [load]);
  if (result.error) throw result.error;
  return result.value;
}

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Fetched: ComponentType<Props> | undefined;
  const fetchCode = once(async () => {
    Fetched = await load().catch((cause) => {
      throw new Error(NOT_FETCHED, { cause });
    });
  });
  return function Lazy(props: Props) {
    useLoaded(fetchCode);
    return Fetched ? <Fetched {...props} /> : <Loading />;
  };
}
