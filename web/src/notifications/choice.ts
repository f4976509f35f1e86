import { effect } from "@preact/signals";
import type { Client } from "../client.ts";
import { text } from "../settings/setting.ts";

/** The id of the account that has turned notifications on in this browser. */
export const notifiedAccount = text("notifications.account", "");

/** A subscription ends with its login, as at a change of password, so each visit renews it. */
export function keepSubscribed({ connection }: Client): void {
  const renew = async () => {
    if (!(await (await import("./subscription.ts")).renew())) notifiedAccount.value = "";
  };
  // The next person at this browser must not be told of the last one's games.
  const forget = async () => {
    notifiedAccount.value = "";
    await (await import("./subscription.ts")).unsubscribe();
  };
  effect(() => {
    const account = connection.hello.value?.account.id;
    if ((!account && !connection.shutOut.value) || !notifiedAccount.peek()) return;
    // The next connection tries again to renew.
    (account === notifiedAccount.peek() ? renew() : forget()).catch(() => {});
  });
}
