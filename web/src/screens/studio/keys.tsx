import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isForField, useShortcuts } from "../../boards/shortcuts.ts";
import { announce } from "../../ui/announce.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import type { Studio } from "./studio.ts";
import { turnBy } from "./turn_card.tsx";

const HELP = [
  ["U R F D L B", "Turn a face; with Shift, the other way"],
  ["M E S", "Turn a middle layer"],
  ["X Y Z", "Turn the whole cube"],
  ["2 R", "Turn the second layer from the right"],
  ["3 W R", "Turn three layers together"],
  ["P", "Play or pause"],
  [", .", "Step back or on"],
  ["Ctrl+Z", "Undo; with Shift, redo"],
  ["← ↑ → ↓", "With the cube in focus, orbit; with Shift, pan"],
  ["+ − 0", "With the cube in focus, zoom or reset"],
] as const;

export function KeysDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keys and gestures" onClose={onClose}>
      <p class="muted">
        Drag a layer to turn it, or drag beside the cube to orbit. Pan with the right button or two
        fingers, and zoom with the wheel or a pinch.
      </p>
      <dl class="studio-keys">
        {HELP.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

/** The move that a letter makes after a prefix such as "3w". */
function spell(prefix: string, letter: string): string | undefined {
  if ("xyz".includes(letter)) return letter;
  if ("mes".includes(letter)) return letter.toUpperCase();
  if (!"urfdlb".includes(letter)) return undefined;
  return prefix.replace("w", "") + letter.toUpperCase() + (prefix.includes("w") ? "w" : "");
}

/** Gives what has been typed of a move that waits for its face. */
export function useStudioKeys(studio: Studio): string {
  const [prefix, setPrefix] = useState("");
  const typed = useRef("");
  useShortcuts({
    "Ctrl+z": () => studio.undo(),
    "Ctrl+Shift+z": () => studio.redo(),
    "Ctrl+y": () => studio.redo(),
    ",": () => studio.step(-1),
    ".": () => studio.step(1),
    p: () => studio.togglePlay(),
  });
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (modified || event.defaultPrevented || isForField(event) || event.key === "Shift") return;
      const key = event.key.toLowerCase();
      const longer = typed.current + key;
      const move = key.length === 1 && spell(typed.current, key);
      typed.current = /^([1-9]\d?)?w?$/.test(longer) ? longer : "";
      setPrefix(typed.current);
      if (move || typed.current) event.preventDefault();
      if (!move) return;
      const text = move + (event.shiftKey ? "'" : "");
      turnBy(studio, text);
      if (!studio.note.value) announce(text);
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [studio]);
  return prefix;
}
