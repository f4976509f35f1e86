// tally.ts FOLDER SUITE...: counts the results that the suites left there, names each test that did
// not pass, and exits with 1 if any failed.
// A suite leaves NAME.xml (JUnit), or NAME.txt with a line
// "passed|failed|skipped TEST" for each test.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

interface TestResult {
  verdict: string;
  name: string;
}

const [folder = ".", ...suites] = process.argv.slice(2);

function read(file: string): string {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

function lines(file: string): string[] {
  return read(file).split("\n").filter(Boolean);
}

function junitVerdict(body: string): string {
  if (/<(failure|error)\b/.test(body)) return "failed";
  return /<skipped\b/.test(body) ? "skipped" : "passed";
}

function resultsOf(suite: string): TestResult[] {
  const cases = read(`${suite}.xml`).matchAll(/<testcase\b([^>]*?)(?:\/>|>(.*?)<\/testcase>)/gs);
  const results = [
    ...Array.from(cases, ([, attributes = "", body = ""]) => ({
      verdict: junitVerdict(body),
      name: /\bname="([^"]*)"/.exec(attributes)?.[1] ?? "",
    })),
    ...lines(`${suite}.txt`).map((line) => {
      const space = line.indexOf(" ");
      return { verdict: line.slice(0, space), name: line.slice(space + 1) };
    }),
  ];
  const broke = results.length === 0 || lines("failed-suites.txt").includes(suite);
  if (broke && !results.some(({ verdict }) => verdict === "failed")) {
    results.push({ verdict: "failed", name: `${suite} did not run to its end` });
  }
  return results;
}

const results = suites.flatMap(resultsOf);
const count = (wanted: string): number =>
  results.filter(({ verdict }) => verdict === wanted).length;

for (const { verdict, name } of results) {
  if (verdict !== "passed") console.log(`${verdict}: ${name}`);
}
console.log(`${count("passed")} passed, ${count("failed")} failed, ${count("skipped")} skipped`);
process.exitCode = count("failed") > 0 ? 1 : 0;
