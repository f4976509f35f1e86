import { Unlink as UnlinkIcon } from "lucide-preact";
import { useClient } from "../../client.ts";
import { callApi } from "../../net/api.ts";
import { Dialog, useDialog } from "../../ui/dialog.tsx";

/** Takes a table off its group's page. The points of a finished one go only if the host says so. */
export function Unlink(props: { path: string; finished: boolean; reload(): void }) {
  const client = useClient();
  const dialog = useDialog();
  const unlink = (points: "keep" | "drop") => () => {
    dialog.close();
    return client.attempt(callApi("DELETE", `${props.path}?points=${points}`).then(props.reload));
  };
  return (
    <>
      <button
        type="button"
        class="button quiet icon"
        title="Take out of the group"
        onClick={props.finished ? dialog.open : unlink("keep")}
      >
        <UnlinkIcon />
      </button>
      {dialog.shown && (
        <Dialog title="Take this game off the page?" onClose={dialog.close}>
          <p class="muted">That makes room for another table. Its points can go on counting.</p>
          <div class="row">
            <button type="button" class="button primary" onClick={unlink("keep")}>
              Keep its points
            </button>
            <button type="button" class="button" onClick={unlink("drop")}>
              Drop its points
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
