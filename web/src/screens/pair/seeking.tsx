import { useEffect, useRef, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import { tablePath } from "../../router.ts";
import { formatTimeControl } from "../../table/clock.ts";
import { announce } from "../../ui/announce.tsx";
import logo from "../../ui/logo.svg";
import { Countdown } from "../table/countdown.tsx";
import { type SeekRequest, startSeek } from "./seek.ts";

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
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    announce("Looking for opponents");
    cancel.current?.focus();
  }, []);
  const terms = [
    client.rulesTitle(request.rules),
    formatTimeControl(request.clock ?? null),
    request.rated ? "Rated" : "Unrated",
  ];
  return (
    <section class="card empty seeking">
      <img src={logo} alt="" width={56} height={56} />
      <h2>Looking for opponents…</h2>
      <p>{terms.join(" · ")}</p>
      <p class="muted">
        The AI takes any empty seat in <Countdown to={fillAt} />
        {request.rated && ", and the game is then unrated"}.
      </p>
      <button ref={cancel} type="button" class="button large" onClick={() => onStop()}>
        Cancel
      </button>
    </section>
  );
}
