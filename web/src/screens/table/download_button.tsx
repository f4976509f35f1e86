import { Download } from "lucide-preact";
import { useClient } from "../../client.ts";
import { exportPgn, writeGameFile } from "../../engine/archive.ts";
import { API } from "../../net/api.ts";
import type { Play } from "../../table/play.ts";
import { saveFile } from "../../ui/save_file.ts";
import { occupantName } from "../../ui/sides.tsx";

type Format = "pgn" | "json";

function writeRecord(play: Play, format: Format): Promise<string> {
  const { created, seats, steps } = play.table.peek();
  const actions = steps.map(({ action }) => action);
  if (format === "json") return writeGameFile(created, actions);
  const [white = "?", black = "?"] = seats.map(({ occupant }) =>
    occupant?.kind === "ai" ? occupantName(occupant) : "?",
  );
  return exportPgn(created, actions, [
    ["Event", "Local game"],
    ["White", white],
    ["Black", black],
  ]);
}

/** The server writes the records of its own tables, and the browser those of local games. */
export function DownloadButton({ play, format }: { play: Play; format: Format }) {
  const client = useClient();
  const name = format.toUpperCase();
  const file = `sixfold-${play.id}.${format}`;
  const shared = { class: "button quiet", title: `Download the game as ${name}` };
  const save = () => client.attempt(writeRecord(play, format).then((text) => saveFile(file, text)));
  return play.local ? (
    <button type="button" {...shared} onClick={save}>
      <Download /> {name}
    </button>
  ) : (
    <a {...shared} href={`${API}/tables/${play.id}/game.${format}`} download={file}>
      <Download /> {name}
    </a>
  );
}
