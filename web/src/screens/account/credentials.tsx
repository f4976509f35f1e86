import { useClient } from "../../client.ts";
import type { Registration } from "../../net/api.gen.ts";
import { site } from "../../site.ts";
import { Field } from "../../ui/form.tsx";
import { CarryOver, useGuestActivity } from "./carry_over.tsx";
import { NewPassword } from "./new_password.tsx";

/** The fields of a form that registers or logs in, and what sends them. */
export function useCredentials(registering: boolean) {
  const client = useClient();
  const me = client.me.value;
  const activity = useGuestActivity();
  const needsCode = registering && site.value.access === "invitation";
  const enter = (field: (name: string) => string) => {
    // A closed site tells nothing of the guest whose cookie this browser may still hold. Nobody can
    // be asked about its games then, so they are left behind.
    const nothingAtStake = me && activity === "none";
    const request: Registration = {
      name: field("name").trim(),
      password: field("password"),
      carry_over: nothingAtStake ? undefined : field("carry") !== "",
      code: needsCode ? field("code").trim() : undefined,
    };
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
    </>
  );
  return { fields, enter };
}
