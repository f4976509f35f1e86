import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { LinkToken } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { tabStore } from "../../storage.ts";
import { Form } from "../../ui/form.tsx";
import { Loading, Message } from "../../ui/message.tsx";
import { useCredentials } from "./credentials.tsx";
import { EntryPage } from "./entry_page.tsx";

/** A detour through logging in comes back without the hash. */
const TOKEN_KEY = "sixfold.setup-token";

/** Where the link that a new server prints leads. It makes the first admin. */
export function SetupScreen() {
  const { me, role, router, connection } = useClient();
  const token = router.url.value.hash.slice(1) || tabStore.get(TOKEN_KEY);
  const { fields, enter } = useCredentials(true);
  const [claimed, setClaimed] = useState(false);
  const admin = role.value === "admin";
  useEffect(() => {
    tabStore.set(TOKEN_KEY, admin ? undefined : token);
    if (!admin) return;
    // Or Back would lead here, and at once forward again.
    router.replace("/");
    router.go("/admin?section=site");
  }, [token, admin]);

  if (claimed || admin || (!me.value && !connection.shutOut.value)) return <Loading />;
  if (!token) {
    return (
      <Message
        title="This link is not whole"
        text="Copy all of the link that the server printed when it started."
      />
    );
  }
  const member = me.value?.guest === false ? me.value : undefined;
  const claim = async (field: (name: string) => string) => {
    if (!member) await enter(field);
    await callApi("POST", "/site/claim", { token } satisfies LinkToken);
    setClaimed(true);
  };
  return (
    <EntryPage
      title="Set up your site"
      text={
        member
          ? `You are logged in as ${member.name}. This account becomes the site's first admin.`
          : "Make your account, which becomes the site's first admin. Next you name the site, and choose who may come in."
      }
      otherwise={
        <>
          {member ? "Not you?" : "Already registered?"}{" "}
          <a href={router.withReturn("/login")}>Log in</a>
        </>
      }
    >
      <Form submit="Become the admin" onSubmit={claim}>
        {!member && fields}
      </Form>
    </EntryPage>
  );
}
