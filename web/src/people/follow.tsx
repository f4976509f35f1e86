import { UserCheck, UserPlus } from "lucide-preact";
import { singlePress } from "../boards/single_press.ts";
import { useClient } from "../client.ts";
import type { Acquaintance } from "../net/api.gen.ts";
import { callApi } from "../net/api.ts";

export const FOLLOWS_PATH = "/account/follows";

/** Only a member can follow. */
export function FollowButton(props: { person: Acquaintance; onChange(): void }) {
  const client = useClient();
  const { account, followed } = props.person;
  if (client.me.value?.guest) return null;
  const toggle = async () => {
    await client.attempt(callApi(followed ? "DELETE" : "PUT", `${FOLLOWS_PATH}/${account.id}`));
    props.onChange();
  };
  return (
    <button
      type="button"
      class="button"
      aria-label={`${followed ? "Unfollow" : "Follow"} ${account.name}`}
      onClick={singlePress(toggle)}
    >
      {followed ? <UserCheck class="gain" /> : <UserPlus />}
      <span class="unless-narrow">{followed ? "Unfollow" : "Follow"}</span>
    </button>
  );
}
