import "./action_bar.css";
import { Segmented } from "../../ui/segmented.tsx";
import { AXES, LAYER_NOUNS, LAYERS, layerLabel } from "./geometry.ts";
import { ANGLES, type LayerTurn } from "./layer_turn.ts";

/** The three choices that make a layer turn. */
export function TurnPicker({ turn, onChange }: { turn: LayerTurn; onChange(to: LayerTurn): void }) {
  return (
    <div class="turn-picker">
      <Segmented
        label="Axis"
        options={AXES.map((axis) => [axis, LAYER_NOUNS[axis]])}
        value={turn.axis}
        onChange={(axis) => onChange({ ...turn, axis })}
      />
      <Segmented
        label="Layer"
        options={LAYERS.map((layer) => [layer, layerLabel(turn.axis, layer).replace("L", "")])}
        value={turn.layer}
        onChange={(layer) => onChange({ ...turn, layer })}
      />
      <Segmented
        label="Angle"
        options={ANGLES}
        value={turn.amount}
        onChange={(amount) => onChange({ ...turn, amount })}
      />
    </div>
  );
}
