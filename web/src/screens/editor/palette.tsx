import { Eraser, Move } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { armyName, capitalised, SideMark, toneOf } from "../../ui/sides.tsx";
import type { Editor, Tool } from "./editor.ts";

const SIDES = [1, 2, 3, 4, 5, 6];
const TYPES = ["K", "Q", "R", "B", "N", "P"];

function Option(props: {
  group: string;
  name: string;
  chosen: boolean;
  onChoose(): void;
  children: ComponentChildren;
}) {
  return (
    <label title={props.name}>
      <input
        type="radio"
        name={props.group}
        aria-label={props.name}
        checked={props.chosen}
        onChange={props.onChoose}
      />
      {props.children}
    </label>
  );
}

/** Chooses what a press on a cell does. */
export function Palette({ editor }: { editor: Editor }) {
  const tool = (value: Tool, name: string, icon: ComponentChildren) => (
    <Option
      key={value}
      group="tool"
      name={name}
      chosen={editor.tool.value === value}
      onChoose={() => editor.choose(value)}
    >
      {icon}
    </Option>
  );
  const tone = toneOf(editor.side.value);
  return (
    <div class="editor-palette">
      <fieldset class="editor-sides" aria-label="Side">
        {SIDES.map((side) => (
          <Option
            key={side}
            group="side"
            name={armyName(side)}
            chosen={editor.side.value === side}
            onChoose={() => {
              editor.side.value = side;
            }}
          >
            <SideMark side={side} /> {armyName(side)}
          </Option>
        ))}
      </fieldset>
      <fieldset class="editor-tools" aria-label="Tool">
        {TYPES.map((type) =>
          tool(type, capitalised(pieceName(type)), <Piece type={type} tone={tone} />),
        )}
        {tool("move", "Move a piece", <Move />)}
        {tool("erase", "Remove a piece", <Eraser />)}
      </fieldset>
    </div>
  );
}
