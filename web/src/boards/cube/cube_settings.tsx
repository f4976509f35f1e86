import { ChoiceSetting, FlagSetting } from "../../settings/controls.tsx";
import { choice, flag } from "../../settings/setting.ts";

export const flatLayout = choice("cube.boards", ["all", "one"], "all");
export const showRecent = flag("cube.last-moves", true);
export const showDangers = flag("cube.dangers", true);
export const allowQueue = flag("cube.queue", true);

export function CubeSettings() {
  return (
    <>
      <ChoiceSetting
        label="Flat boards"
        hint="A phone always starts with one"
        setting={flatLayout}
        options={[
          ["all", "All eight"],
          ["one", "One large"],
        ]}
      />
      <FlagSetting label="Mark the moves since your last turn" setting={showRecent} />
      <FlagSetting
        label="Mark danger"
        hint="Your pieces that could be won, and the cells where the piece in hand could be"
        setting={showDangers}
      />
      <FlagSetting
        label="Queue a move while you wait"
        hint="It is played as your turn comes, unless it has become illegal or unsafe"
        setting={allowQueue}
      />
    </>
  );
}
