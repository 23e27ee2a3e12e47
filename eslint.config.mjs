import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  {
    files: ["web/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    // These files are joined into one script and share its names. tsc sees them together, and finds undefined ones.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
