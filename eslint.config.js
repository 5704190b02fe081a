import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", ".venv/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names and comments come from users, and must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["packaging/npm/**", "src/**"], languageOptions: { globals: globals.node } },
  {
    files: ["web/host/**"],
    languageOptions: {
      globals: {
        ...globals.worker,
        ONLINE_FILES: false,
        SITE_FILES: false,
        WASM_FILE: false,
        WORKER_FILE: false,
      },
    },
  },
  {
    files: ["tests/**", "scripts/**", "bench/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
