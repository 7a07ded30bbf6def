import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "src"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    // These are parts of one script and share its scope. tsc checks the names that cross from one to another.
    files: ["static/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
