/* eslint-disable js/use-baseline -- Push is offered only where `canNotify` finds it. */
import type { PushKey, PushRequest } from "../net/api.gen.ts";
import { callApi } from "../net/api.ts";

const PATH = "/account/push";

export function canNotify(): boolean {
  return "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
}

async function pushManager(): Promise<PushManager> {
  const registration = await navigator.serviceWorker.getRegistration();
  if (registration?.active) return registration.pushManager;
  throw new Error("this browser has no offline copy of the site yet, which notifications need");
}

async function subscribe(): Promise<void> {
  const manager = await pushManager();
  const { key } = await callApi<PushKey>("GET", PATH);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  // One that was made with another key is in the way, as after the site was set up afresh.
  const subscription = await manager.subscribe(options).catch(async (error) => {
    const old = await manager.getSubscription();
    if (error.name !== "InvalidStateError" || !(await old?.unsubscribe())) throw error;
    return manager.subscribe(options);
  });
  const { endpoint, keys } = subscription.toJSON();
  await callApi("PUT", PATH, { endpoint, keys } as PushRequest);
}

/** Call it straight from a press, or the browser does not ask. */
export async function turnOn(): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("the browser blocks notifications from this site: allow them in its settings");
  }
  await subscribe();
}

export async function turnOff(): Promise<void> {
  await callApi("DELETE", PATH);
  await unsubscribe();
}

/** The browser's part alone, which needs no login. */
export async function unsubscribe(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

/** False if the browser no longer allows it. */
export async function renew(): Promise<boolean> {
  const allowed = canNotify() && Notification.permission === "granted";
  if (allowed) await subscribe();
  return allowed;
}
