import js from "@eslint/js";
import globals from "globals";

// These would let an author's text be read as markup.
const sinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "no-restricted-properties": ["error", ...sinks] } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
