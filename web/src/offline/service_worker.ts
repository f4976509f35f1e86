// Shows notifications, and keeps a whole copy of each release that a tab may be running.
//
// A page comes from the server while there is one, so a reload always gives its release. A new
// worker makes its copy at once, but the browser activates it only when the old one's last tab has
// closed. Only then do the older copies go, so an open tab can always load the rest of itself.
//
// The build compiles this file alone, so it can import nothing.

/** The build puts it in front. An asset `onDemand` joins the copy when it is first asked for. */
declare const RELEASE: { id: string; files: string[]; onDemand: string[] };

// The types of a worker's scope cannot share a program with those of the DOM.
interface WorkerEvent extends Event {
  request: Request;
  data: { json(): { title: string; body: string; path: string } };
  notification: Notification;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  clients: {
    claim(): Promise<void>;
    matchAll(options: object): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(address: string): Promise<unknown>;
  };
  registration: ServiceWorkerRegistration;
};

const COPY_PREFIX = "sixfold-";
const OWN_COPY = COPY_PREFIX + RELEASE.id;
const PAGE = "/index.html";
const SERVER_PATHS = /^\/(api\/|game\/export\/|healthz$|readyz$|metrics$)/;
/** How long a silent network may hold up a page of which there is a copy. */
const PATIENCE_MS = 3000;

/** An asset's name holds a hash of its content, so that of any release will do. */
const isAsset = (path: string) => path.startsWith("/assets/");
const anyCopyOf = (path: string) => caches.match(path, { ignoreVary: true });

/** Oldest first. */
async function copyNames(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(COPY_PREFIX));
}

async function makeCopy(): Promise<void> {
  const copy = await caches.open(OWN_COPY);
  const keep = async (path: string) => {
    const known = isAsset(path) && (await anyCopyOf(path));
    await (known ? copy.put(path, known) : copy.add(path));
  };
  await Promise.all(RELEASE.files.filter((path) => path !== PAGE).map(keep));
  for (const path of RELEASE.onDemand) {
    if (await anyCopyOf(path)) await keep(path);
  }
  // Last, so that a copy with a page is whole.
  await keep(PAGE);
}

async function dropOtherCopies(): Promise<void> {
  if (self.registration.installing || self.registration.waiting) return;
  for (const name of await copyNames()) {
    if (name !== OWN_COPY) await caches.delete(name);
  }
}

/** The newest release's, since it may already have written to the browser's storage. */
async function newestCopyOf(path: string): Promise<Response | undefined> {
  for (const cacheName of (await copyNames()).reverse()) {
    const found = await caches.match(path, { cacheName, ignoreVary: true });
    if (found) return found;
  }
  return undefined;
}

async function fetchAsset(event: WorkerEvent, path: string): Promise<Response> {
  const answer = await fetch(event.request);
  if (answer.ok && RELEASE.onDemand.includes(path)) {
    const spare = answer.clone();
    event.waitUntil(caches.open(OWN_COPY).then((copy) => copy.put(path, spare)));
  }
  return answer;
}

async function freshOrCopy(request: Request, path: string): Promise<Response> {
  const fresh = fetch(request);
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), silence]);
  // A proxy answers 502 and the like for a server that is down.
  if (answer && answer.status < 500) return answer;
  return (await newestCopyOf(path)) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(makeCopy()));

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherCopies().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname: path } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || SERVER_PATHS.test(path)) return;
  if (isAsset(path)) {
    event.respondWith(anyCopyOf(path).then((copy) => copy ?? fetchAsset(event, path)));
  } else if (RELEASE.files.includes(path)) {
    event.respondWith(freshOrCopy(request, path));
  } else if (request.mode === "navigate" && !path.includes(".")) {
    event.respondWith(freshOrCopy(request, PAGE));
  }
});

self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  const options = { body, tag: path, data: path, icon: "/icon-192.png", renotify: true };
  event.waitUntil(self.registration.showNotification(title, options));
});

/** No other page is taken over for it, since that may hold a game. */
async function showPage(path: string): Promise<void> {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : self.clients.openWindow(path));
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data));
});
