import { tablePath } from "../../router.ts";
import { site } from "../../site.ts";
import type { Play } from "../../table/play.ts";
import { ShareButton } from "../../ui/share.tsx";
import { analysisPath } from "../analysis/address.ts";
import { editorPath } from "../editor/editor_path.ts";

function linksOf(play: Play): [string, string][] {
  const { position } = play.shown.value;
  const { rules } = play.table.value.created;
  const path = play.family === "chess" ? analysisPath({ rules, position }) : editorPath(position);
  const board: [string, string] = ["This position alone", path];
  if (play.local) return [board];
  const game = tablePath(play.id);
  const moment: [string, string][] = [["The game at this move", `${game}#${play.at.value}`]];
  return [["The game", game], ...(play.reviewing.value ? moment : []), board];
}

function noteOf(play: Play): string | undefined {
  if (site.value.access !== "open") return "Only this site’s members can open these links.";
  if (play.local || play.table.value.created.listed) return undefined;
  return "The table is unlisted: anyone with its link can open it, but its preview shows nothing.";
}

export function ShareTable({ play }: { play: Play }) {
  return <ShareButton links={() => linksOf(play)} note={noteOf(play)} />;
}
