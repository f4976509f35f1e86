import { Rotate3d } from "lucide-preact";
import { AXES, LAYER_NOUNS, LAYERS, layerLabel } from "../../boards/cube/geometry.ts";
import { type LayerTurn, layerTurnText, readLayerTurn } from "../../boards/cube/layer_turn.ts";
import { type MoveEntry, RESERVE, targetsOf } from "../../table/move_entry.ts";
import type { Play } from "../../table/play.ts";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { toneOf } from "../../ui/sides.tsx";

const FIRST_TURN: LayerTurn = { axis: 2, layer: 0, amount: "+" };
const AMOUNTS = [
  ["+", "+90°"],
  ["-", "−90°"],
  ["h", "180°"],
] as const;

function proposeTurn(entry: MoveEntry, turn: LayerTurn): void {
  const action = entry.legal.value.find((legal) => legal.action === layerTurnText(turn));
  if (action) entry.propose(action);
}

/** The boards show the turn as it is chosen, and nothing is sent until it is confirmed. */
function LayerPicker({ entry }: { entry: MoveEntry }) {
  const action = entry.preview.value;
  const turn = readLayerTurn(action);
  if (!action || !turn) return null;
  const change = (part: Partial<LayerTurn>) => proposeTurn(entry, { ...turn, ...part });
  return (
    <div class="cube-actions">
      <Segmented
        label="Axis"
        options={AXES.map((axis) => [axis, LAYER_NOUNS[axis]])}
        value={turn.axis}
        onChange={(axis) => change({ axis })}
      />
      <Segmented
        label="Layer"
        options={LAYERS.map((layer) => [layer, layerLabel(turn.axis, layer).replace("L", "")])}
        value={turn.layer}
        onChange={(layer) => change({ layer })}
      />
      <Segmented
        label="Angle"
        options={AMOUNTS}
        value={turn.amount}
        onChange={(amount) => change({ amount })}
      />
      <div class="row">
        <button type="button" class="button primary" onClick={() => entry.confirm(action)}>
          Play {action.action}
        </button>
        <button type="button" class="button" onClick={() => entry.cancel()}>
          Cancel
        </button>
      </div>
    </div>
  );
}

function Reserve({ entry, side, pieces }: { entry: MoveEntry; side: number; pieces: string }) {
  const byType = Map.groupBy(pieces, (type) => type);
  return (
    <div class="inline-field reserve">
      {pieces ? "Reserve" : "Your reserve is empty"}
      {[...byType].map(([type, { length }]) => (
        <button
          key={type}
          type="button"
          class="button"
          aria-label={`Restore a ${pieceName(type)}`}
          aria-pressed={entry.source.value?.type === type}
          disabled={targetsOf(entry.legal.value, { from: RESERVE, type }).size === 0}
          onClick={() => entry.toggle({ from: RESERVE, type })}
        >
          <Piece type={type} tone={toneOf(side)} />
          {length > 1 && `×${length}`}
        </button>
      ))}
    </div>
  );
}

/** The actions that are no move on the board: restoring, turning a layer and passing. */
export function CubeActions({ play }: { play: Play }) {
  const { entry } = play;
  const own = play.standing(play.seat.value?.side);
  if (!own || !play.playing.value) return null;
  if (entry.preview.value) return <LayerPicker entry={entry} />;
  const pass = entry.legal.value.find(({ kind }) => kind === "pass");
  const hasCore = play.live.value.view.core.length > 0;
  if (!hasCore && !pass) return null;
  return (
    <div class="cube-actions">
      {hasCore ? (
        <Reserve entry={entry} side={own.side} pieces={own.reserve} />
      ) : (
        <span class="muted reserve">You have no legal move.</span>
      )}
      {own.layerTurns > 0 && (
        <button
          type="button"
          class="button"
          disabled={!entry.legal.value.some(({ kind }) => kind === "layer-turn")}
          onClick={() => proposeTurn(entry, FIRST_TURN)}
        >
          <Rotate3d /> Turn a layer
        </button>
      )}
      <button
        type="button"
        class="button"
        disabled={!pass}
        onClick={() => pass && entry.confirm(pass)}
      >
        Pass
      </button>
    </div>
  );
}
