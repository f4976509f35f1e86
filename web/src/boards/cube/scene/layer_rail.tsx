import { Layers2 } from "lucide-preact";
import { useId } from "preact/hooks";
import { ToolButton } from "../../three/tool_button.tsx";
import { AXES, type Axis, LAYER_NOUNS, LAYERS, layerLabel } from "../geometry.ts";

interface Props {
  axis: Axis;
  layer: number | undefined;
  oneSlice: boolean;
  onSlice(axis: Axis, layer: number | undefined): void;
  onOneSlice(): void;
}

interface Stop<Value> {
  value: Value;
  text: string;
  name: string;
}

function Rail<Value>(props: {
  label: string;
  stops: Stop<Value>[];
  value: Value;
  onChange(value: Value): void;
}) {
  const group = useId();
  return (
    <fieldset class="scene-group" aria-label={props.label}>
      {props.stops.map(({ value, text, name }) => (
        <label key={text} class="scene-tool" title={name}>
          <input
            type="radio"
            name={group}
            aria-label={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

const AXIS_STOPS = AXES.map((axis) => ({
  value: axis,
  text: "XYZ".charAt(axis),
  name: `Slice across ${"XYZ".charAt(axis)}`,
}));

/** Chooses the axis and the layer that the view brings forward, and whether it shows alone. */
export function LayerRail({ axis, layer, oneSlice, onSlice, onOneSlice }: Props) {
  const layers = LAYERS.toReversed().map((value) => {
    const text = layerLabel(axis, value).replace("L", "");
    return { value, text, name: `Show ${LAYER_NOUNS[axis].toLowerCase()} ${text}` };
  });
  return (
    <div class="layer-rail">
      <Rail<number | undefined>
        label="Layer in the 3D view"
        stops={[{ value: undefined, text: "All", name: "All 512 cells" }, ...layers]}
        value={layer}
        onChange={(chosen) => onSlice(axis, chosen)}
      />
      <div class="scene-group">
        <ToolButton
          icon={Layers2}
          label="Only the chosen slice"
          shortcut="O"
          pressed={oneSlice}
          onClick={onOneSlice}
        />
      </div>
      <Rail
        label="Slice axis in the 3D view"
        stops={AXIS_STOPS}
        value={axis}
        onChange={(chosen) => onSlice(chosen, layer)}
      />
    </div>
  );
}
