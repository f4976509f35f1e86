import { useClient } from "../client.ts";
import { Toast } from "./notices.tsx";

/** Stays until it is dismissed, since nobody may be looking when a login ends. */
export function LogoutNotice() {
  const { loggedOut, notice, router } = useClient();
  const entering = ["/login", "/register"].includes(router.url.value.pathname);
  if (!loggedOut.value || notice.value || entering) return null;
  const dismiss = () => {
    loggedOut.value = false;
  };
  return (
    <Toast onDismiss={dismiss}>
      You are logged out, and play as a guest.{" "}
      <a href={router.withReturn("/login")}>Log in again</a>
    </Toast>
  );
}
