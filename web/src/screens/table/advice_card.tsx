import "./advice_card.css";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Snapshot } from "../../engine/replay.ts";
import type { Analysis } from "../../net/protocol.gen.ts";
import type { Play } from "../../table/play.ts";
import { formatChessScore, formatScore, numberMoves } from "../../table/scores.ts";
import { sideName } from "./wording.ts";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function Figures({ figures }: { figures: [label: string, value: string][] }) {
  return (
    <dl class="advice-figures">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd class="figure">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Findings({ play, analysis, at }: { play: Play; analysis: Analysis; at: Snapshot }) {
  const { lines, opinions, opening, source } = analysis;
  const chess = play.family === "chess";
  const sign = at.turn === 1 ? 1 : -1;
  const figures: [string, string][] = [
    ["Depth", source === "search" ? String(analysis.depth) : source],
    ["Nodes", COMPACT.format(analysis.nodes)],
    ["Speed", `${COMPACT.format(analysis.nodes_per_second)}/s`],
  ];
  if (opinions) {
    figures.push(["Classical", formatScore(opinions.classical, sign)]);
    figures.push(["Network", formatScore(opinions.network, sign)]);
  }
  return (
    <>
      <ol aria-label="Best lines">
        {lines.map((line) => {
          const { notation } = line;
          const moves = chess
            ? numberMoves(notation, at.view.round, at.turn)
            : notation.join(" · ");
          return (
            <li key={line.actions[0]}>
              <strong class="figure">
                {chess ? formatChessScore(line, at.turn) : formatScore(line.score)}
              </strong>
              <span title={moves}>{moves}</span>
            </li>
          );
        })}
      </ol>
      <Figures figures={figures} />
      {opening && (
        <p class="muted">
          {opening.eco} · {opening.name}
        </p>
      )}
    </>
  );
}

interface Props {
  play: Play;
  title: string;
  onClose(): void;
  busy?: boolean;
  /** What to show until there is advice. */
  children?: ComponentChildren;
}

/** The advice about the position on the boards. */
export function AdviceCard({ play, title, onClose, busy = false, children }: Props) {
  const advice = play.shownAdvice.value;
  const side = play.family === "chess" ? 1 : play.shown.value.turn;
  return (
    <section class="card advice" aria-label={title} aria-busy={busy}>
      <header>
        <h2>{title}</h2>
        <span class="muted">Scores for {sideName(play, side)}</span>
        <button type="button" class="button quiet icon" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </header>
      {advice ? <Findings play={play} analysis={advice.analysis} at={advice.at} /> : children}
    </section>
  );
}
