import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

// Paths are relative to the crate, from which `npm run lint` runs ESLint.
export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Add text as text." })),
      ],
    },
  },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  // Some of the tests' functions run in the page.
  {
    files: ["web-tests/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
  },
];
