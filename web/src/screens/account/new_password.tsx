import { Field } from "../../ui/form.tsx";

const MIN_LENGTH = 8;

export function NewPassword(props: { label: string; name: string }) {
  const hint = `At least ${MIN_LENGTH} characters. It cannot be reset, so keep it safe.`;
  return <Field {...props} autocomplete="new-password" minLength={MIN_LENGTH} hint={hint} />;
}
