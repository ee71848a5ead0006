import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

// Scripts older than the checks are listed once, in tsconfig.json. One that is rewritten comes off the list.
const { exclude: unchecked } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: [...unchecked, ".*/", "site/", "dist/", "tests/formats/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  {
    // Plain scripts, which share their top-level names. tsc knows them all, so it finds the undefined ones.
    files: ["site_templates/**/*.js"],
    languageOptions: { sourceType: "script", ecmaVersion: 2022 },
    rules: {
      strict: ["error", "global"],
      "max-lines-per-function": ["error", 40],
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  { files: ["**/*.mjs", "scripts/browser-rules"], languageOptions: { globals: globals.node } },
  { files: ["tests/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
