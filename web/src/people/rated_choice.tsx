import { useClient } from "../client.ts";
import { Checkbox } from "../ui/form.tsx";

/** Rated or not, with the way to an account for a guest. */
export function RatedChoice(props: { checked: boolean; onChange(rated: boolean): void }) {
  const { me, router } = useClient();
  const guest = me.value?.guest ?? true;
  return (
    <div class="inline-field">
      <Checkbox {...props} disabled={guest}>
        Rated
      </Checkbox>
      {guest && (
        <span>
          (<a href={router.withReturn("/register")}>register</a> first)
        </span>
      )}
    </div>
  );
}
