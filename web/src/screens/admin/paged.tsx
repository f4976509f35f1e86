import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useClient } from "../../client.ts";
import { Awaiting, type Resource, useResource } from "../../ui/resource.tsx";
import { useNumber } from "../tournaments/pager.tsx";

interface Page<Row> {
  rows: Row[];
  more: boolean;
}

/** The page of a listing that the address asks for. */
export function usePage<Row>(path: string, filter: Record<string, string> = {}) {
  const page = String(useNumber("page") ?? 1);
  return useResource<Page<Row>>(`${path}?${new URLSearchParams({ ...filter, page })}`);
}

/** A page's rows, or why there are none, and the way to the other pages. */
export function Paged<Row>(props: {
  of: Resource<Page<Row>>;
  empty: ComponentChildren;
  children(rows: Row[]): ComponentChildren;
}) {
  const { router } = useClient();
  const page = useNumber("page") ?? 1;
  if (!props.of.value) return <Awaiting of={props.of} />;
  const { rows, more } = props.of.value;
  const linkTo = (to: number) => {
    const url = new URL(router.url.value);
    url.searchParams.set("page", String(to));
    return url.href;
  };
  const none =
    page > 1 ? <p class="card empty muted">The list ends before this page.</p> : props.empty;
  return (
    <>
      {rows.length > 0 ? props.children(rows) : none}
      {(page > 1 || more) && (
        <nav class="row admin-pages" aria-label="Pages">
          {page > 1 && (
            <a class="button" href={linkTo(page - 1)}>
              <ChevronLeft /> Previous
            </a>
          )}
          <span class="figure muted">Page {page}</span>
          {more && (
            <a class="button" href={linkTo(page + 1)}>
              Next <ChevronRight />
            </a>
          )}
        </nav>
      )}
    </>
  );
}
