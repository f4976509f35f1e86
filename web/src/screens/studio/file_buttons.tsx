import { Download, FolderOpen, Link } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { Cube } from "../../engine/rubik.ts";
import { CopyField } from "../../ui/copy_field.tsx";
import { Dialog, useDialog } from "../../ui/dialog.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { saveFile } from "../../ui/save_file.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { fitsLink, writeLine } from "./address.ts";
import { openFiles } from "./files.ts";
import { openScript, placedStages, played } from "./line.ts";
import { notation } from "./preferences.ts";
import type { Studio } from "./studio.ts";

const NOTATIONS = [
  ["standard", "Standard"],
  ["coordinate", "Coordinate"],
] as const;

type Offer = [label: string, hint: string, name: string, write: () => string | Error];

function offersOf({ rubik, line: { value: line } }: Studio): Offer[] {
  const { size } = line.cube;
  const stem = `cube-${size}x${size}`;
  const state = (cube: Cube) => () => rubik.writeState(cube, new Date().toISOString());
  const offers: Offer[] = [
    ["The cube", "Its stickers as they are now", `${stem}.rubik.json`, state(line.cube)],
  ];
  if (line.at > 0) {
    const write = () => rubik.writeHistory(line.start, played(line));
    offers.push(["The history", "The moves played so far", `${stem}-history.rubikmoves`, write]);
  }
  const script = openScript(line);
  if (!script?.solves) return offers;
  const whole = () => rubik.writeSolution(script.start, script.stages);
  const begun = placedStages(line)
    .filter(({ done }) => done > 0)
    .map(({ name, moves, done }) => ({ name, moves: moves.subarray(0, done) }));
  const part = () => rubik.writeSolution(script.start, begun);
  offers.push(["The solution", "With its stages", `${stem}-solution.rubikmoves`, whole]);
  if (begun.length === 0) return offers;
  if (line.at < line.moves.length) {
    offers.push([
      "The part played",
      "Opening it resumes the solve",
      `${stem}-part.rubikmoves`,
      part,
    ]);
  }
  const hint = "The cube that the solution is for";
  return [
    ...offers,
    ["The solution's start", hint, `${stem}-start.rubik.json`, state(script.start)],
  ];
}

function SaveDialog({ studio, onClose }: { studio: Studio; onClose(): void }) {
  const [refusal, setRefusal] = useState<string>();
  const save = (name: string, text: string | Error) => {
    setRefusal(text instanceof Error ? text.message : undefined);
    if (typeof text === "string") saveFile(name, text);
  };
  return (
    <Dialog title="Save" onClose={onClose}>
      <ul class="rows">
        {offersOf(studio).map(([label, hint, name, write]) => (
          <li key={label}>
            <span class="what">
              <strong>{label}</strong> <span class="muted">{hint}</span>
            </span>
            <button
              type="button"
              class="button"
              aria-label={`Save ${label.toLowerCase()}`}
              onClick={() => save(name, write())}
            >
              <Download /> {name.slice(name.indexOf("."))}
            </button>
          </li>
        ))}
      </ul>
      <FormRefusal text={refusal} />
    </Dialog>
  );
}

function ShareDialog({ studio, onClose }: { studio: Studio; onClose(): void }) {
  const { rubik } = studio;
  const line = studio.line.value;
  const script = openScript(line);
  const texts = [
    ["History", played(line)],
    [script?.solves ? "Solution" : "Loaded moves", line.moves.subarray(script?.from ?? Infinity)],
  ] as const;
  const some = texts.filter(([, moves]) => moves.length > 0);
  return (
    <Dialog title="Share" onClose={onClose}>
      {fitsLink(rubik, line) ? (
        <CopyField
          label="The cube and its moves"
          noun="link"
          text={`${location.origin}/studio#${writeLine(rubik, line)}`}
        />
      ) : (
        <p>There are too many moves for a link. Save the cube as a file.</p>
      )}
      {some.length > 0 && (
        <div>
          <Segmented
            label="Notation"
            options={NOTATIONS}
            value={notation.value}
            onChange={(chosen) => {
              notation.value = chosen;
            }}
          />
        </div>
      )}
      {some.map(([label, moves]) => (
        <CopyField
          key={label}
          label={label}
          noun="text"
          text={rubik.movesText(line.cube.size, moves, notation.value)}
        />
      ))}
    </Dialog>
  );
}

export function FileButtons({ studio }: { studio: Studio }) {
  const picker = useRef<HTMLInputElement>(null);
  const [saving, sharing] = [useDialog(), useDialog()];
  const buttons = [
    ["Open", FolderOpen, () => picker.current?.click()],
    ["Save", Download, saving.open],
    ["Share", Link, sharing.open],
  ] as const;
  return (
    <div class="row studio-files">
      {buttons.map(([label, Icon, press]) => (
        <button
          key={label}
          type="button"
          class="button"
          onClick={() => {
            studio.pause();
            press();
          }}
        >
          <Icon /> {label}
        </button>
      ))}
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        onChange={({ currentTarget }) => {
          void openFiles(studio, [...(currentTarget.files ?? [])]);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
      {saving.shown && <SaveDialog studio={studio} onClose={saving.close} />}
      {sharing.shown && <ShareDialog studio={studio} onClose={sharing.close} />}
    </div>
  );
}
