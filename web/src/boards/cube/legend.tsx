import "./legend.css";
import type { ComponentChildren } from "preact";
import { Dialog } from "../../ui/dialog.tsx";
import { armyName } from "../../ui/sides.tsx";
import type { CellFacts } from "../cell_facts.ts";
import { KEYS } from "./board_keys.ts";
import { CellContents, PieceTile } from "./cell_contents.tsx";
import type { Survey } from "./survey.ts";

interface Sample {
  text: string;
  /** A cell's own classes, so that the legend cannot differ from the boards. */
  classes?: string;
  facts?: Partial<CellFacts>;
  /** Whether it is in the short legend too. */
  common?: boolean;
}

function samplesFor(side: number): { marks: Sample[]; core: Sample[] } {
  const rival = side === 2 ? 3 : 2;
  const piece = (of: number, type: string, height = 0) => ({ cell: 0, side: of, type, height });
  const on = (of: number, type: string) => ({ pieces: [piece(of, type)] });
  const goal = (of: number, anchored = false) => [{ cell: 0, side: of, type: "R", anchored }];
  const stack = { pieces: [piece(side, "P"), piece(side, "N", 1)] };
  return {
    marks: [
      { text: "The piece in hand", classes: "held", facts: on(side, "N") },
      { text: "Your piece can go here", common: true, classes: "target" },
      { text: "It can, but into danger", common: true, classes: "target risky" },
      { text: "It can capture this", classes: "target capture", facts: on(rival, "P") },
      { text: "Your piece is in danger", common: true, classes: "hanging", facts: on(side, "R") },
      { text: "The picked cell, on another layer", classes: "plumb" },
      { text: "Another piece’s reach", common: true, classes: "reach" },
      { text: "Attacks the picked cell", common: true, classes: "attacker", facts: on(rival, "B") },
      { text: "A king in check", classes: "check", facts: on(side, "K") },
      { text: "The line of a check", classes: "check-line" },
      {
        text: "A side’s latest move",
        common: true,
        classes: "arrived tone-west",
        facts: on(5, "Q"),
      },
      { text: "A hint", classes: "suggested" },
    ],
    core: [
      { text: "The core: pieces stack here", classes: "core" },
      { text: "Your target", common: true, classes: "core", facts: { goals: goal(side) } },
      { text: "A rival’s target", classes: "core", facts: { goals: goal(rival) } },
      {
        text: "An anchor",
        common: true,
        classes: "core",
        facts: { ...on(side, "R"), goals: goal(side, true) },
      },
      { text: "A stack, and its height", common: true, classes: "core", facts: stack },
    ],
  };
}

function Samples({ samples, side }: { samples: Sample[]; side: number }) {
  return (
    <>
      {samples.map(({ text, classes, facts }) => (
        <li key={text}>
          <span class="grid cube" aria-hidden="true">
            <span class={`cell-sample ${classes}`}>
              <CellContents
                facts={{ pieces: [], goals: [], ...facts }}
                isOwn={(army) => army === side}
              />
            </span>
          </span>
          {text}
        </li>
      ))}
    </>
  );
}

/** The commonest marks, for whatever room is left under the boards. */
export function ShortLegend({ survey }: { survey: Survey }) {
  const side = survey.own?.side ?? 1;
  const { marks, core } = samplesFor(side);
  const common = marks.filter(({ common }) => common);
  const samples =
    survey.shown.view.core.length > 0
      ? [...common.slice(0, 3), ...core.filter(({ common }) => common)]
      : common;
  return (
    <div class="short-legend" aria-hidden="true">
      <ul>
        <Samples samples={samples} side={side} />
      </ul>
    </div>
  );
}

function Part(props: { title: string; class: string; children: ComponentChildren }) {
  return (
    <section>
      <h3>{props.title}</h3>
      <ul class={props.class}>{props.children}</ul>
    </section>
  );
}

export function Legend({ survey, onClose }: { survey: Survey; onClose(): void }) {
  const side = survey.own?.side ?? 1;
  const { marks, core } = samplesFor(side);
  const samples = survey.shown.view.core.length > 0 ? [...marks, ...core] : marks;
  return (
    <Dialog title="Reading the cube" onClose={onClose}>
      <div class="legend">
        <p class="muted">
          Each flat board is one layer of the cube. A cell’s name is its file, rank and level, as in
          d4.L1. These are the axes X, Y and Z.
        </p>
        <Part title="Sides" class="legend-sides">
          {[1, 2, 3, 4, 5, 6].map((army) => (
            <li key={army}>
              <PieceTile side={army} type="K" /> {armyName(army)}
            </li>
          ))}
        </Part>
        <Part title="Marks" class="legend-marks">
          <Samples samples={samples} side={side} />
        </Part>
        <Part title="Keys (Shift steps backward)" class="legend-keys">
          {KEYS.map(([keys, meaning]) => (
            <li key={keys}>
              <kbd>{keys}</kbd> {meaning}
            </li>
          ))}
        </Part>
      </div>
    </Dialog>
  );
}
