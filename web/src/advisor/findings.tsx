import "./findings.css";
import type { Snapshot } from "../engine/replay.ts";
import type { Analysis, AnalysisLine } from "../net/protocol.gen.ts";
import { formatChessScore, formatScore, numberMoves } from "../table/scores.ts";
import type { Family } from "../ui/sides.tsx";
import { formatChance } from "./chances.ts";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
/** More than a row has room for. */
const SHOWN_PLIES = 12;
/** Beyond this, a cube score is no lead in points: the search has seen the game decided. */
const DECIDED = 5_000_000;

interface Props {
  analysis: Analysis | undefined;
  at: Snapshot;
  family: Family;
  /** Keeps room for so many lines, so that nothing jumps as they come and go. */
  rows?: number;
  /** What to say in that room until there are lines. */
  waiting?: string;
  /** Makes the moves buttons. It gets the line up to the one that was pressed. */
  onLine?(actions: string[]): void;
}

function cubeScore(score: number): string {
  if (Math.abs(score) <= DECIDED) return formatScore(score);
  return score > 0 ? "Wins" : "Loses";
}

/** In chess White's score and chance. In the cube the mover's chance, or a score if it has none. */
function Worth({ line, at, family }: Pick<Props, "at" | "family"> & { line: AnalysisLine }) {
  const chance = line.chances?.[family === "chess" ? 0 : at.turn - 1];
  const percent = chance === undefined ? undefined : formatChance(chance);
  if (family === "cube") return <strong class="figure">{percent ?? cubeScore(line.score)}</strong>;
  return (
    <>
      <strong class="figure">{formatChessScore(line, at.turn)}</strong>
      {percent && (
        <small class="figure" title="White’s chance to win, a draw counting half">
          {percent}
        </small>
      )}
    </>
  );
}

function Moves({ line, at, family, onLine }: Omit<Props, "analysis"> & { line: AnalysisLine }) {
  const notation = line.notation.slice(0, SHOWN_PLIES);
  const text =
    family === "chess" ? numberMoves(notation, at.view.round, at.turn) : notation.join(" · ");
  if (!onLine) return <span title={text}>{text}</span>;
  return (
    <span>
      {text.split(" ").map((move, index) => (
        <button
          key={index}
          type="button"
          tabIndex={index === 0 ? 0 : -1}
          onClick={() => onLine(line.actions.slice(0, index + 1))}
        >
          {move}
        </button>
      ))}
    </span>
  );
}

function figuresOf({ analysis, at, family }: Props): [label: string, value: string | undefined][] {
  const { depth, source, nodes, nodes_per_second: speed, opinions } = analysis ?? {};
  const sign = at.turn === 1 ? 1 : -1;
  const search: [string, string | undefined][] = [
    ["Depth", source === "search" ? String(depth) : source],
    ["Nodes", nodes === undefined ? nodes : COMPACT.format(nodes)],
    ["Speed", speed === undefined ? speed : `${COMPACT.format(speed)}/s`],
  ];
  if (family !== "chess") return search;
  return [
    ...search,
    ["Classical", opinions && formatScore(opinions.classical, sign)],
    ["Neural", opinions ? formatScore(opinions.network, sign) : analysis && "not loaded"],
  ];
}

/** An engine's best lines, why it likes the first, its effort, and what the two evaluations say without a search. */
export function Findings(props: Props) {
  const { analysis, at, family, rows = 0, waiting } = props;
  const [best] = analysis?.lines ?? [];
  return (
    <div class="findings">
      <ol aria-label="Best lines" style={{ "--rows": rows }}>
        {analysis?.lines.map((line, rank) => (
          <li key={rank}>
            <Worth {...{ line, at, family }} />
            <Moves {...props} line={line} />
          </li>
        ))}
      </ol>
      {!analysis && waiting && <p class="waiting muted">{waiting}</p>}
      <p class="reason">
        {best?.reason && (
          <>
            <strong>{best.notation[0]}</strong> {best.reason}.
          </>
        )}
      </p>
      <dl>
        {figuresOf(props).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd class="figure">{value ?? "–"}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
