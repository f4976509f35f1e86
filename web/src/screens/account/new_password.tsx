import { Field } from "../../ui/form.tsx";

const MIN_LENGTH = 8;

export function NewPassword(props: { label: string; name: string }) {
  const hint = `At least ${MIN_LENGTH} characters. If you forget it, only this site's admins can help.`;
  return <Field {...props} autocomplete="new-password" minLength={MIN_LENGTH} hint={hint} />;
}
