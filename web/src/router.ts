import { signal } from "@preact/signals";

/** The page's address, kept in step with the browser's history and with clicks on links. */
export class Router {
  readonly url = signal(new URL(location.href));

  constructor() {
    addEventListener("popstate", () => {
      this.url.value = new URL(location.href);
    });
    addEventListener("click", (event) => this.#followLink(event));
  }

  go(address: string): void {
    const url = new URL(address, location.href);
    if (url.href !== location.href) history.pushState(null, "", url);
    this.url.value = url;
    scrollTo(0, 0);
  }

  /** The address of a detour, such as logging in, that `goBack` returns from to this page. */
  withReturn(path: string): string {
    const { pathname, search, searchParams } = this.url.value;
    return `${path}?${new URLSearchParams({ back: searchParams.get("back") ?? pathname + search })}`;
  }

  goBack(): void {
    const back = URL.parse(this.url.value.searchParams.get("back") ?? "/", location.origin);
    this.go(back?.origin === location.origin ? back.href : "/");
  }

  #followLink(event: MouseEvent): void {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || link.origin !== location.origin) return;
    if (link.target || link.hasAttribute("download")) return;
    event.preventDefault();
    this.go(link.href);
  }
}

export function tablePath(id: string): string {
  return `/t/${id}`;
}

export function groupPath(id: string): string {
  return `/g/${id}`;
}

export function playerPath(id: string): string {
  return `/p/${id}`;
}
