import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { deleteGame, restoreText, type UnreadableGame } from "../../table/local_games.ts";
import { saveFile } from "../../ui/save_file.ts";
import { DeleteToggle } from "./delete_toggle.tsx";

/** Hands over what is stored of a game that does not open, as it is. */
export function RescueButton({ id, text }: { id: string; text: string }) {
  return (
    <button type="button" class="button" onClick={() => saveFile(`sixfold-${id}.txt`, text)}>
      <Download /> Download
    </button>
  );
}

export function UnreadableRow({ game: { id, cause, text } }: { game: UnreadableGame }) {
  const [kept, setKept] = useState(true);
  const toggle = () => {
    if (kept) deleteGame(id);
    else restoreText(id, text);
    setKept(!kept);
  };
  return (
    <li>
      <span class="what">
        <strong>A game that does not open</strong>
        <span class="muted sentence">{kept ? cause : "Deleted"}</span>
      </span>
      {kept && <RescueButton id={id} text={text} />}
      <DeleteToggle what="this game that does not open" kept={kept} onToggle={toggle} />
    </li>
  );
}
