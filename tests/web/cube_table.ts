import { signal } from "@preact/signals";
import { onTestFinished } from "vitest";
import { completeSetup, loadEngine, orThrow, type Setup } from "../../web/src/engine/engine.ts";
import type { Command } from "../../web/src/net/connection.ts";
import type { Offer, Outcome, TableEvent } from "../../web/src/net/protocol.gen.ts";
import { Play } from "../../web/src/table/play.ts";
import { ADA, opening, stepped, TABLE, update, watched } from "./events.ts";

const engine = await loadEngine();

/** Ada has White at a table whose server does as the test says, and never answers her. */
export function cubeTable(setup: Setup) {
  const game = orThrow(engine.start(setup));
  const created = opening(orThrow(completeSetup(engine, setup)));
  const { table, tell } = watched(engine, update(created, { turn: game.turn() }));
  const sent: string[] = [];
  const send = (command: Command) => {
    if (command.type === "table.act") sent.push(command.action);
    return new Promise<never>(() => {});
  };
  const play = new Play({ id: TABLE, engine, table, account: signal(ADA.id), send });
  onTestFinished(() => {
    play.dispose();
    game.delete();
  });
  const record = (event: TableEvent) => {
    const outcome = game.outcome() as Outcome | undefined;
    const events = [event];
    if (outcome) events.push({ type: "finished", seq: event.seq + 1, at: 0, outcome });
    const playing = { turn: game.turn(), offers: table.value.offers };
    const state = outcome ? ({ status: "finished", turn: null } as const) : playing;
    tell(update(events, state));
  };
  return {
    play,
    /** The actions that Ada has sent. */
    sent,
    hear(...actions: string[]) {
      for (const text of actions) {
        const { side, action, notation } = orThrow(game.play(text));
        record({ ...stepped(table.value.seq + 1, side, action), notation });
      }
    },
    offer(offer: Offer, ...sides: number[]) {
      table.value = { ...table.value, offers: [{ offer, sides }] };
    },
    takeBack() {
      game.undo();
      record({ type: "taken-back", seq: table.value.seq + 1, at: 0, steps: 1 });
    },
  };
}
