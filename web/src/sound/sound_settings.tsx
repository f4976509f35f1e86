import { useEffect } from "preact/hooks";
import { AmountSetting, FlagSetting } from "../settings/controls.tsx";
import { playSound, soundOn, volume } from "./sounds.ts";

export function SoundSettings() {
  // Lets the person hear each volume that they try.
  useEffect(() => {
    const initial = volume.peek();
    return volume.subscribe((value) => value !== initial && playSound("move"));
  }, []);
  return (
    <>
      <FlagSetting label="Sounds" hint="Moves, checks, low time and the result" setting={soundOn} />
      <AmountSetting
        label="Volume"
        setting={volume}
        min={0}
        max={100}
        step={5}
        format={(percent) => `${percent}%`}
      />
    </>
  );
}
