// A UCI engine that plays the legal move that comes first in the alphabet, unless the file that its
// argument names tells it to misbehave. It notes its process id and its commands beside that file.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Chess } from "chess.js";

const script = process.argv[2] ?? "";
const fault = () => readFileSync(script, "utf8");
let game = new Chess();

function go(): void {
  if (fault() === "die") process.exit(1);
  if (fault() === "hang") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
  if (fault() === "babble") process.stdout.write("x".repeat(200_000));
  const [first] = game
    .moves({ verbose: true })
    .map(({ lan }) => lan)
    .sort();
  console.log(`info depth 7 nodes 1234 score cp 42 pv ${first}`);
  console.log(`bestmove ${fault() === "cheat" ? "a1h8" : first}`);
}

if (fault() === "no-start") process.exit(1);
writeFileSync(`${script}.pid`, String(process.pid));
for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync(`${script}.heard`, `${line}\n`);
  if (line === "uci") console.log("id name Fake 1\noption name Hash type spin\nuciok");
  if (line === "isready") console.log("readyok");
  if (line.startsWith("go")) go();
  if (line.startsWith("position fen ")) {
    const [fen, moves] = line.replace("position fen ", "").split(" moves ");
    game = new Chess(fen);
    for (const move of moves?.split(" ") ?? []) game.move(move);
  }
}
