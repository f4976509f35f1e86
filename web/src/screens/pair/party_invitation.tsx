import { useClient } from "../../client.ts";
import type { SeekRequest } from "./seek.ts";
import { SeekTerms } from "./seeking.tsx";

interface Props {
  request: SeekRequest;
  onJoin(): void;
  onLeave(): void;
}

/** What a party's link opens. Nobody seeks a game without having seen its terms. */
export function PartyInvitation({ request, onJoin, onLeave }: Props) {
  const { me, router } = useClient();
  return (
    <section class="card empty seeking">
      <h2>Play on one team</h2>
      <SeekTerms request={request} />
      <p class="muted">Those who join by this link are seated as allies.</p>
      {request.rated && me.value?.guest ? (
        <a class="button primary large" href={router.withReturn("/register")}>
          Register to play this rated game
        </a>
      ) : (
        <button type="button" class="button primary large" onClick={onJoin}>
          Join the team
        </button>
      )}
      <button type="button" class="button quiet" onClick={onLeave}>
        Choose another game
      </button>
    </section>
  );
}
