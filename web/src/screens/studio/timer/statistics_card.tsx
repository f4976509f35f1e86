import { best, bestAverage, currentAverage, meanOfFinished } from "./averages.ts";
import { DNF, formatResult, resultOf, type Solve } from "./solve.ts";

const AVERAGES = [5, 12, 100];

export function StatisticsCard({ solves }: { solves: Solve[] }) {
  const results = solves.map(resultOf);
  const finished = results.filter((result) => result !== DNF).length;
  const rows = [
    ["Single", results.at(-1), best(results)] as const,
    ...AVERAGES.map(
      (of) => [`ao${of}`, currentAverage(results, of), bestAverage(results, of)] as const,
    ),
  ];
  return (
    <section class="card studio-card timer-statistics" aria-label="Statistics">
      <table class="figure">
        <thead>
          <tr>
            <td>
              <h2>Statistics</h2>
            </td>
            <th scope="col">Current</th>
            <th scope="col">Best</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, current, record]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{formatResult(current)}</td>
              <td class={current === record && (record ?? DNF) < DNF ? "gain" : ""}>
                {formatResult(record)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="row spread figure">
        <span>
          <span class="muted">Mean</span> {formatResult(meanOfFinished(results))}
        </span>
        <span>
          <span class="muted">Finished</span> {finished} of {results.length}
        </span>
      </p>
    </section>
  );
}
