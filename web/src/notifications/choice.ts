import type { Client } from "../client.ts";
import { text } from "../settings/setting.ts";

/** The id of the account that has turned notifications on in this browser. */
export const notifiedAccount = text("notifications.account", "");

/** A subscription ends with its login, as at a change of password, so each visit renews it. */
export function keepSubscribed({ connection }: Client): void {
  const renew = async () => {
    if (!(await (await import("./subscription.ts")).renew())) notifiedAccount.value = "";
  };
  connection.hello.subscribe((hello) => {
    if (!hello || hello.account.id !== notifiedAccount.peek()) return;
    // The next connection tries again.
    renew().catch(() => {});
  });
}
