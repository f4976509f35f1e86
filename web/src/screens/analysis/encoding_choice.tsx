import { useState } from "preact/hooks";
import type { Importer } from "./importer.ts";

const ENCODINGS: Record<string, string> = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic, KOI8-R",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  gb18030: "Chinese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  "UTF-8": "UTF-8",
};

/** Code pages cannot be told apart for certain, so a guess at one is named and can be overruled. */
export function EncodingChoice({ importer, study }: { importer: Importer; study: string }) {
  const guess = importer.guess.value;
  const [chosen, choose] = useState<string>();
  if (guess?.study !== study) return null;
  const encoding = chosen ?? guess.encoding;
  return (
    <details class="muted">
      <summary>Read as {ENCODINGS[guess.encoding] ?? guess.encoding}. Wrong letters?</summary>
      <div class="row">
        <select
          aria-label="Encoding"
          value={encoding}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {Object.entries(ENCODINGS).map(([name, title]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="button"
          disabled={encoding === guess.encoding}
          onClick={() => importer.read(guess.file, encoding)}
        >
          Import again
        </button>
      </div>
    </details>
  );
}
