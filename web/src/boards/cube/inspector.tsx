import "./inspector.css";
import { CircleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { PieceView } from "../../engine/engine.ts";
import { announce } from "../../ui/announce.tsx";
import { pieceName } from "../../ui/piece.tsx";
import { armyName } from "../../ui/sides.tsx";
import { count } from "../../ui/words.ts";
import type { CellFacts } from "../cell_facts.ts";
import { PieceTile } from "./cell_contents.tsx";
import { showDangers } from "./cube_settings.tsx";
import { type Highlights, merged, ofAttack } from "./highlights.ts";
import { readLayerTurn } from "./layer_turn.ts";
import { type Sight, spotlighting } from "./sight.ts";
import {
  layerName,
  listPieces,
  mobilityText,
  nameOf,
  piecesOn,
  pieceTitle,
  pressureText,
  refusalOf,
  stackTitle,
} from "./words.ts";

/** What to do next. */
function promptOf({ entry, survey, queue }: Sight): string {
  const source = entry.source.value;
  const turn = readLayerTurn(entry.preview.value);
  if (turn) return `This is the cube with ${layerName(turn)} turned. Nothing is played yet.`;
  if (survey.mustRetreat && entry.movable.value.size > 0) {
    const mater = armyName(survey.shown.view.matedBy);
    return `${mater} has mated you, but you play on. Move your king to any marked cell of your home face.`;
  }
  const waiting = !!queue?.open.value;
  if (source) {
    const name = pieceName(source.type ?? survey.top(source.from)?.type ?? "");
    const linked = entry.held.value.size > 1 ? " Its two partners move with it." : "";
    const later = waiting ? " Choose one to queue the move." : "";
    return `Your ${name} can go to ${count(entry.targets.value.size, "cell")}.${linked}${later}`;
  }
  const checks = survey.ownChecks;
  // In Hodge the checks come in threes, and one tells all.
  const checkers = checks.filter(({ king }) => king === checks[0]?.king).map((c) => c.attacker);
  const check = checks.length > 0 ? `Check from ${piecesOn(survey, checkers)}. ` : "";
  if (entry.movable.value.size === 0) return check || "Pick any piece to see where it can go.";
  if (check) return `${check}The outlined pieces can move.`;
  return `Pick a piece to ${waiting ? "queue a move" : "move"}, or any to look at.`;
}

/** Tells a screen reader what a press did, which the marks tell everyone else. */
function useSpokenPress(sight: Sight): void {
  const { entry, survey } = sight;
  const refused = entry.refused.value;
  const source = entry.source.value;
  const picked = entry.picked.value;
  const preview = entry.preview.value;
  useEffect(() => {
    if (refused) announce(refusalOf(survey, refused).message);
    else if (preview) announce(promptOf(sight));
    else if (source) announce(`${promptOf(sight)} T steps through them.`);
    else if (picked !== undefined) {
      const moves = survey.top(picked) ? `${mobilityText(survey, picked)}. ` : "";
      announce(moves + pressureText(survey, picked));
    }
  }, [source, picked, preview, refused]);
}

/** A piece in a list. Pointing at it shows `shows` on the boards, and a press picks it. */
function PieceChip(props: { sight: Sight; piece: PieceView; shows: Highlights; urgent?: boolean }) {
  const { sight, piece } = props;
  const { cell } = piece;
  const pick = () => {
    sight.entry.hovered.value = undefined;
    sight.entry.pick(cell);
  };
  return (
    <button
      type="button"
      class={`piece-chip ${props.urgent ? "urgent" : ""}`}
      aria-label={listPieces([piece])}
      title={pieceTitle(piece)}
      onClick={pick}
      {...spotlighting(sight, props.shows)}
    >
      <PieceTile {...piece} />
      {nameOf(cell)}
    </button>
  );
}

function Row({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="inspector-row">
      <span class="muted">{label}</span>
      {children}
    </div>
  );
}

/** The pieces that a cell is a target for, as tiles: in words they would crowd out its attackers. */
function Goals({ goals, anchored }: { goals: CellFacts["goals"]; anchored: boolean }) {
  const shown = goals.filter((goal) => goal.anchored === anchored);
  if (shown.length === 0) return null;
  return (
    <span class={`pill goals ${anchored ? "waiting" : ""}`}>
      {anchored ? "Anchor" : "Target"}
      {shown.map((goal) => (
        <span key={goal.side} role="img" aria-label={pieceTitle(goal)} title={pieceTitle(goal)}>
          <PieceTile {...goal} />
        </span>
      ))}
    </span>
  );
}

function Occupants({ sight, cell }: { sight: Sight; cell: number }) {
  const { survey } = sight;
  const pieces = survey.facts.get(cell)?.pieces.toReversed() ?? [];
  const goals = survey.facts.get(cell)?.goals ?? [];
  const [top, ...buried] = pieces;
  return (
    <div class="inspector-row occupants">
      <strong class="figure">{nameOf(cell)}</strong>
      {pieces.map((piece) => (
        <PieceTile key={piece.height} {...piece} />
      ))}
      {buried.length > 0 && <span class="pill">{stackTitle(survey, cell)}</span>}
      <span>
        {top ? pieceTitle(top) : "Empty"}
        <span class="visually-hidden">{buried.map((piece) => ` on ${pieceTitle(piece)}`)}</span>
      </span>
      {survey.isAlly(top?.side) && <span class="pill playing">Ally</span>}
      {goals.length === 0 && survey.facts.get(cell)?.core && <span class="pill waiting">Core</span>}
      {top && <span class="muted">{mobilityText(survey, cell)}</span>}
      <Goals goals={goals} anchored />
      <Goals goals={goals} anchored={false} />
    </div>
  );
}

function CellReport({ sight, cell }: { sight: Sight; cell: number }) {
  const { survey, entry } = sight;
  const source = entry.source.value;
  const aimed = source && entry.targets.value.has(cell);
  const pressure = survey.pressure(cell);
  const attackers = aimed
    ? survey.prospect(source, cell).attackers
    : survey.tops(pressure.attackers);
  const defenders = aimed ? [] : survey.tops(pressure.defenders);
  const chip = (shows: (from: number) => Highlights) => (piece: PieceView) => (
    <PieceChip key={piece.cell} sight={sight} piece={piece} shows={shows(piece.cell)} />
  );
  const attacker = chip((from) => ofAttack(survey, [from], cell));
  const defender = chip((from) => merged({ lines: [{ from, to: cell, kind: "aim" }] }));
  return (
    <>
      <Occupants sight={sight} cell={cell} />
      <Row label={aimed ? "There, attacked by" : "Attacked by"}>
        {attackers.length > 0 ? attackers.map(attacker) : "nothing"}
      </Row>
      {defenders.length > 0 && <Row label="Defended by">{defenders.map(defender)}</Row>}
    </>
  );
}

function Dangers({ sight }: { sight: Sight }) {
  const { survey } = sight;
  if (!survey.own?.inPlay || !showDangers.value) return null;
  if (survey.dangers.length === 0) {
    if (survey.ownChecks.length > 0) return null;
    return <p class="inspector-row muted">None of your pieces is in danger.</p>;
  }
  return (
    <Row label="In danger">
      {survey.dangers.map(({ cell, attackers }) => {
        const piece = survey.top(cell);
        const shows = ofAttack(survey, attackers, cell);
        return piece && <PieceChip key={cell} sight={sight} piece={piece} shows={shows} urgent />;
      })}
    </Row>
  );
}

/** What to do next, or why the last attempt failed. */
export function Prompt({ sight }: { sight: Sight }) {
  const refused = sight.entry.refused.value;
  if (!refused) return <p class="prompt">{promptOf(sight)}</p>;
  return (
    <p class="prompt refusal">
      <CircleAlert aria-hidden="true" />
      {refusalOf(sight.survey, refused).message}
    </p>
  );
}

/** The prompt, and what stands on and bears on the cell that is being looked at. */
export function Inspector({ sight, editing }: { sight: Sight; editing?: boolean }) {
  const { entry } = sight;
  const cell = entry.hovered.value ?? entry.picked.value;
  useSpokenPress(sight);
  return (
    <section class="card inspector" aria-label="Inspector">
      {editing ? <p class="prompt">Point at a cell to inspect it.</p> : <Prompt sight={sight} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a tall stack makes it scroll. */}
      <div class="inspector-report" tabIndex={0}>
        {cell !== undefined && <CellReport sight={sight} cell={cell} />}
        {!editing && entry.picked.value === undefined && <Dangers sight={sight} />}
      </div>
    </section>
  );
}
