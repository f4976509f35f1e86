import { useEffect, useRef, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { tablePath } from "../../router.ts";
import { formatTimeControl } from "../../table/clock.ts";
import { announce } from "../../ui/announce.tsx";
import { CopyField } from "../../ui/copy_field.tsx";
import { Countdown } from "../../ui/countdown.tsx";
import { teamsName } from "../../ui/lineups.ts";
import logo from "../../ui/logo.svg";
import { type SeekRequest, startSeek } from "./seek.ts";
import { formatWait } from "./terms.ts";

export function SeekTerms({ request }: { request: SeekRequest }) {
  const terms = [
    useClient().rulesTitle(request.rules),
    teamsName(request.sides ?? ""),
    formatTimeControl(request.clock ?? null),
    request.rated ? "Rated" : "Unrated",
  ];
  return <p>{terms.filter(Boolean).join(" · ")}</p>;
}

/** Seeks a game for as long as it is shown, and goes to the table that it finds. */
export function Seeking({
  request,
  onStop,
}: {
  request: SeekRequest;
  onStop(cause?: string): void;
}) {
  const client = useClient();
  const [fillAt] = useState(() => performance.now() + request.fill_after_s * 1000);
  useEffect(
    () =>
      startSeek(client.connection, request, (end) =>
        "table" in end ? client.router.go(tablePath(end.table)) : onStop(end.cause),
      ),
    [request],
  );
  const { party } = request;
  const heading = party ? "Waiting for your team, then opponents" : "Looking for opponents";
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    announce(heading);
    cancel.current?.focus();
  }, []);
  return (
    <section class="card empty seeking">
      <img src={logo} alt="" width={56} height={56} />
      <h2>{heading}…</h2>
      <SeekTerms request={request} />
      {party && (
        <CopyField
          label={`Send this link to your ${party.size > 2 ? "allies" : "ally"}`}
          noun="link"
          text={location.href}
        />
      )}
      <p class="muted">
        {party ? (
          `Once ${party.size > 2 ? "all" : "both"} of you are here, the AI takes any empty seat after ${formatWait(request.fill_after_s)}`
        ) : (
          <>
            The AI takes any empty seat in <Countdown to={fillAt} />
          </>
        )}
        {request.rated && ", and the game is then unrated"}.
      </p>
      <button ref={cancel} type="button" class="button large" onClick={() => onStop()}>
        Cancel
      </button>
    </section>
  );
}
