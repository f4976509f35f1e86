import { useClient } from "../client.ts";
import { Form } from "../ui/form.tsx";
import { notifiedAccount } from "./choice.ts";
import { canNotify, turnOff, turnOn } from "./subscription.ts";

export function NotificationSettings() {
  const account = useClient().account.value;
  if (!canNotify()) {
    return (
      <p>
        This browser has none for this site. They need HTTPS, and on an iPhone or iPad the site on
        the Home Screen: choose Share, and Add to Home Screen.
      </p>
    );
  }
  if (!account) return <p>They can be turned on or off while the server can be reached.</p>;
  const on = notifiedAccount.value === account;
  const toggle = async () => {
    await (on ? turnOff() : turnOn());
    notifiedAccount.value = on ? "" : account;
  };
  return (
    <Form submit={on ? "Turn notifications off" : "Turn notifications on"} onSubmit={toggle}>
      <p role="status">{on ? "On in this browser, until you log out." : "Off in this browser."}</p>
    </Form>
  );
}
