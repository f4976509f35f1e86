import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { causeOf } from "../net/api.ts";

/** Keeps an error in `children` from taking the rest of the page with it. */
export function Failsafe(props: {
  fallback(cause: string): ComponentChildren;
  children: ComponentChildren;
}) {
  const [error] = useErrorBoundary((caught) => console.error(caught));
  return <>{error ? props.fallback(causeOf(error)) : props.children}</>;
}
