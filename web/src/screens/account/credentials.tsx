import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Account, Registration, SessionInfo } from "../../net/api.gen.ts";
import { type ApiFailure, callApi } from "../../net/api.ts";
import { site } from "../../site.ts";
import { Field } from "../../ui/form.tsx";
import { CarryOver, useGuestActivity } from "./carry_over.tsx";
import { NewPassword } from "./new_password.tsx";

async function sessionGuest(): Promise<Account | undefined> {
  const session = await callApi<SessionInfo>("GET", "/session").catch((failure: ApiFailure) => {
    if (failure.status !== 401 && failure.code !== "members-only") throw failure;
  });
  return session?.account.guest ? session.account : undefined;
}

/** The guest whose cookie this browser still holds from before the site closed. */
function useFormerGuest(): Account | undefined {
  const shutOut = useClient().connection.shutOut.value;
  const [account, setAccount] = useState<Account>();
  useEffect(() => {
    if (shutOut) sessionGuest().then(setAccount, () => setAccount(undefined));
  }, [shutOut]);
  return shutOut ? account : undefined;
}

/** The fields of a form that registers or logs in, and what sends them. */
export function useCredentials(registering: boolean) {
  const client = useClient();
  const me = client.me.value;
  const activity = useGuestActivity();
  const formerGuest = useFormerGuest();
  const needsCode = registering && site.value.access === "invitation";
  const enter = async (field: (name: string) => string) => {
    const nothingAtStake = me && activity === "none";
    const request: Registration = {
      name: field("name").trim(),
      password: field("password"),
      carry_over: nothingAtStake ? undefined : field("carry") !== "",
      code: needsCode ? field("code").trim() : undefined,
    };
    // Whoever is quicker than the question gets its default answer.
    if (!me && !formerGuest) request.carry_over = !!(await sessionGuest());
    return client.changeSession("POST", registering ? "/register" : "/login", request);
  };
  const fields = (
    <>
      {needsCode && (
        <Field
          label="Invitation code"
          name="code"
          defaultValue={client.router.url.value.searchParams.get("code") ?? ""}
        />
      )}
      <Field
        label="Name"
        name="name"
        autocomplete="username"
        hint={registering ? "3 to 20 letters, digits, - or _" : undefined}
      />
      {registering ? (
        <NewPassword label="Password" name="password" />
      ) : (
        <Field label="Password" name="password" autocomplete="current-password" />
      )}
      {me && activity !== "none" && <CarryOver guest={me.name} activity={activity} />}
      {formerGuest && <CarryOver guest={formerGuest.name} activity={[]} />}
    </>
  );
  return { fields, enter };
}
