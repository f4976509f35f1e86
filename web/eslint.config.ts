// Keeps the client to what the browsers in browsers.ts have. Biome does all other linting.
//
// All of Baseline 2022 is older than they are. Each later feature is allowed by name, once MDN
// shows that all of them have it, or if the page only looks plainer without it.
import babel from "@babel/eslint-parser";
import css from "@eslint/css";
import html from "@html-eslint/eslint-plugin";
import jsx from "@html-eslint/eslint-plugin-react";
import js from "eslint-plugin-baseline-js";
import { missingMembers } from "./scripts/missing_members.ts";

const available = 2022;

const LATER_JS = [
  "abortsignal-timeout",
  "js-modules-workers",
  "print",
  "screen-wake-lock",
  "user-activation",
];

const LATER_CSS = {
  allowAtRules: ["container"],
  allowFunctions: ["color-mix", "oklch"],
  allowSelectors: ["has", "marker", "nesting", "popover-open"],
  allowUnits: ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax", "lh"],
  allowPropertyValues: { "grid-template-columns": ["subgrid"], "font-family": ["ui-monospace"] },
  allowProperties: [
    "accent-color",
    "container",
    "container-type",
    "mask",
    "outline",
    "user-select",
  ],
};

const PLAINER_WITHOUT = [
  "field-sizing",
  "forced-color-adjust",
  "overflow-anchor",
  "overscroll-behavior",
  "resize",
  "rx",
  "scrollbar-width",
  "text-wrap",
  "text-wrap-style",
];

/** The Baseline rule sees a function's name, and not the form of its arguments. */
const RELATIVE_COLOUR = {
  selector: "Function[name=/^(rgba?|hsla?|hwb|(ok)?(lab|lch)|color)$/] > Identifier[name='from']",
  message: "Relative colours need Safari 18. Use color-mix().",
};

export default [
  { ignores: ["**/*.gen.ts"] },
  {
    files: ["{src,public}/**/*.{js,ts,tsx}"],
    languageOptions: {
      parser: babel,
      parserOptions: {
        requireConfigFile: false,
        babelOptions: { parserOpts: { plugins: ["typescript", "jsx"] } },
      },
    },
    plugins: { js, jsx },
    rules: {
      "js/use-baseline": [
        "error",
        {
          available,
          ignoreFeatures: LATER_JS,
          includeWebApis: { preset: "auto" },
          includeJsBuiltins: { preset: "auto" },
        },
      ],
      "no-restricted-properties": ["error", ...missingMembers()],
      "jsx/use-baseline": ["error", { available }],
    },
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    // Its parser does not know an at-rule with bare declarations inside a rule.
    languageOptions: { tolerant: true },
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available,
          ...LATER_CSS,
          allowProperties: [...LATER_CSS.allowProperties, ...PLAINER_WITHOUT],
        },
      ],
      "no-restricted-syntax": ["error", RELATIVE_COLOUR],
    },
  },
  {
    files: ["index.html"],
    language: "html/html",
    plugins: { html },
    rules: { "html/use-baseline": ["error", { available }] },
  },
];
