import { useId } from "preact/hooks";
import type { Sets } from "../../net/api.gen.ts";

import {
  motionChoice,
  pieceSet,
  THEMES,
  type Theme,
  themeChoice,
} from "../../settings/appearance.ts";
import { ChoiceSetting } from "../../settings/controls.tsx";
import { Chequers } from "../../ui/chequers.tsx";
import { Piece } from "../../ui/piece.tsx";
import { imageSetChoice, imageSetName } from "../../ui/piece_images.ts";
import { useResource } from "../../ui/resource.tsx";
import { capitalised, type Tone } from "../../ui/sides.tsx";

function Swatch({ theme }: { theme: Theme }) {
  return (
    <svg data-theme={theme} viewBox="0 0 8 5" aria-hidden="true">
      <g transform="translate(0.6 0.6) scale(0.95)">
        <Chequers columns={4} rows={4} />
      </g>
      <path class="lines" d="M5.2 0.9h2.1M5.2 1.7h1.4M5.2 2.5h1.8" />
      <rect class="action" x={5} y={3.5} width={2.5} height={0.9} rx={0.3} />
    </svg>
  );
}

function ThemePicker() {
  const name = useId();
  return (
    <fieldset class="theme-picker" aria-label="Theme">
      {(["system", ...THEMES] as const).map((theme) => (
        <label key={theme}>
          <input
            type="radio"
            name={name}
            checked={themeChoice.value === theme}
            onChange={() => {
              themeChoice.value = theme;
            }}
          />
          <span class="swatch">
            {theme === "system" && <Swatch theme="light" />}
            <Swatch theme={theme === "system" ? "dark" : theme} />
          </span>
          {capitalised(theme)}
        </label>
      ))}
    </fieldset>
  );
}

const TYPES = [..."KQRBNP"];

/** Every piece in White and in Black, and then a knight of each of the cube's other armies. */
const SAMPLES: { type: string; tone: Tone }[] = [
  ...TYPES.map((type) => ({ type, tone: "white" as const })),
  { type: "N", tone: "east" },
  { type: "N", tone: "north" },
  ...TYPES.map((type) => ({ type, tone: "black" as const })),
  { type: "N", tone: "west" },
  { type: "N", tone: "south" },
];

function PieceChoice() {
  const offered = useResource<Sets>("/sets").value?.pieces;
  const options: [string, string][] = [
    ["svg", "Standard"],
    ["unicode", "Unicode"],
    ...(offered ?? []).map(({ name }): [string, string] => [imageSetChoice(name), name]),
  ];
  const name = imageSetName(pieceSet.value);
  const files = offered?.find((set) => set.name === name)?.files;
  if (name !== undefined && !files) options.push([pieceSet.value, name]);
  const supplied = Object.keys(files ?? {}).length;
  const hint =
    offered && name !== undefined && supplied < 2 * TYPES.length
      ? `The server has ${supplied} of this set's 12 images. Standard pieces stand in for the rest.`
      : undefined;
  return (
    <>
      <ChoiceSetting label="Pieces" hint={hint} setting={pieceSet} options={options} />
      <svg class="piece-samples" viewBox="0 0 8 2" aria-hidden="true">
        <Chequers columns={8} rows={2} />
        {SAMPLES.map((sample, index) => (
          <Piece key={index} {...sample} x={index % 8} y={index >> 3} width={1} height={1} />
        ))}
      </svg>
    </>
  );
}

export function AppearanceSettings() {
  return (
    <>
      <ThemePicker />
      <PieceChoice />
      <ChoiceSetting
        label="Motion"
        hint="Of pieces, layers and the camera"
        setting={motionChoice}
        options={[
          ["system", "System"],
          ["reduced", "Reduced"],
          ["full", "Full"],
        ]}
      />
    </>
  );
}
