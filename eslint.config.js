import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig(
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    // A view must also run in a notebook or an exported file, where there is no shell or server.
    ignores: ["seq2seq/views/page/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: ["**/page/*"] }],
      "no-restricted-globals": ["error", "fetch", "location", "history", "localStorage"],
    },
  },
);
