import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Account } from "../net/protocol.gen.ts";
import { flag } from "../settings/setting.ts";

/**
 * Turns true when this browser finds that its login has ended, also if that happened while it was
 * away, and false with the next login.
 */
export function logoutOf(me: ReadonlySignal<Account | undefined>): Signal<boolean> {
  const loggedOut = signal(false);
  const browserWasMember = flag("member", false);
  let wasMember = browserWasMember.peek();
  me.subscribe((account) => {
    if (!account) return;
    if (wasMember || !account.guest) loggedOut.value = account.guest;
    wasMember = !account.guest;
    browserWasMember.value = wasMember;
  });
  return loggedOut;
}
