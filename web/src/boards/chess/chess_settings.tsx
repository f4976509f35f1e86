import { FlagSetting } from "../../settings/controls.tsx";
import { flag } from "../../settings/setting.ts";

export const showCoordinates = flag("chess.coordinates", true);
export const showTargets = flag("chess.targets", true);
export const allowPremoves = flag("chess.premoves", true);
export const alwaysQueen = flag("chess.always-queen", false);
export const solidBoard = flag("chess.3d", false);

export function ChessSettings() {
  return (
    <>
      <FlagSetting label="Coordinates" setting={showCoordinates} />
      <FlagSetting label="Mark where a piece can go" setting={showTargets} />
      <FlagSetting
        label="Premoves"
        hint="Queue moves while your rival thinks"
        setting={allowPremoves}
      />
      <FlagSetting label="Always promote to a queen" setting={alwaysQueen} />
      <FlagSetting label="Show the board in 3D" setting={solidBoard} />
    </>
  );
}
