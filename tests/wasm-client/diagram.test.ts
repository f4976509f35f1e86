import { expect, test } from "vitest";
import { Diagram } from "../../web/src/engine/diagram.ts";
import {
  builtInRules,
  completeSetup,
  drawStart,
  loadEngine,
  orThrow,
} from "../../web/src/engine/engine.ts";
import { Replay } from "../../web/src/engine/replay.ts";

const engine = await loadEngine();

/** Of "e4", or "e43" in the cube. */
function at(name: string): number {
  const [file = "", rank = "", level = "1"] = name;
  return "abcdefgh".indexOf(file) + 8 * (Number(rank) - 1) + 64 * (Number(level) - 1);
}

function after(rules: string, actions: string) {
  const replay = new Replay(engine, { rules });
  const snapshot = replay.after(actions.split(" "));
  replay.dispose();
  return snapshot;
}

test("a snapshot answers questions after its game has been freed", () => {
  const { diagram } = after("chess", "e4 e5 d4 Bb4+");
  expect(diagram.checkLines()).toEqual([
    { attacker: at("b4"), between: [at("c3"), at("d2")], king: at("e1") },
  ]);
  expect(diagram.refusal(at("a2"), at("a3"))).toEqual({
    code: "king-attacked",
    message: "Your king would be in check from Black's bishop on b4.",
    cells: [at("b4")],
  });
  expect(diagram.refusal(at("c2"), at("c3"))).toBeUndefined();
  expect(diagram.moves(at("e5"))).toEqual([{ to: at("d4"), capture: true, safe: true }]);
  expect(diagram.dangers(2)).toEqual([
    { cell: at("e5"), attackers: [at("d4")], defenders: [], hanging: true },
  ]);
  expect(diagram.read("bd2")).toMatchObject({ action: "c1d2", notation: "Bd2" });
  expect(diagram.read("resign:1")).toBeInstanceOf(Error);
});

test("an edit gives a new diagram, and leaves the old one as it was", () => {
  const start = orThrow(Diagram.read(engine, { rules: "chess" }));
  const edited = start.remove(at("e8")).withCastling(at("a1"), false).withTurn(2);
  expect(edited.position).toBe("rnbq1bnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b K - 0 1");
  expect(edited.problems).toEqual(["Black has no king."]);
  expect(start.problems).toEqual([]);
  expect(start.castling).toHaveLength(4);

  const cube = orThrow(Diagram.read(engine, { rules: "training" })).clear();
  const turned = cube.place(at("a11"), 1, "R").turnLayer("Z1+");
  expect(turned.view.pieces).toEqual([{ cell: at("h11"), side: 1, type: "R", height: 0 }]);
  expect(orThrow(completeSetup(engine, turned.setup)).position).toBe(turned.position);
  expect(Diagram.read(engine, { rules: "training", position: "?" })).toBeInstanceOf(Error);
});

test("a trace names the piece that was taken, en passant too", () => {
  expect(after("chess", "e4 d5 exd5").traces).toMatchObject([
    { notation: "exd5", taken: { cell: at("d5"), side: 2, type: "P" } },
  ]);
  expect(after("chess", "e4 a6 e5 d5 exd6").traces[0]?.taken?.cell).toBe(at("d5"));
});

test("each seat sees what the others did since its own last turn", () => {
  const snapshot = after("asgard", "pass pass pass pass pass pass pass pass");
  expect(snapshot.traces.map(({ side }) => side)).toEqual([2, 1, 6, 5, 4]);
  expect(snapshot.since(6).map(({ side }) => side)).toEqual([2, 1]);
});

test("the built-in rules can be listed and started without a server", () => {
  const all = builtInRules(engine);
  expect(all).toHaveLength(7);
  for (const { id, family, lineups } of all) {
    const setup = completeSetup(engine, { rules: id, position: drawStart(engine, id, 7) });
    const profile = family === "chess" ? null : expect.stringContaining(id);
    expect(setup).toMatchObject({ rules: id, profile, ...lineups[0] });
  }
  expect(drawStart(engine, "chess960", 1)).not.toBe(drawStart(engine, "chess960", 2));
});
