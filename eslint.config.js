import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

export default [
  js.configs.recommended,
  // The browser's interfaces, against the browserslist in package.json.
  compat.configs["flat/recommended"],
  // The language itself, which that plugin does not judge. Without types, methods go by name.
  esX.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { globals: { ...globals.browser, htmx: "readonly", Idiomorph: "readonly" } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    // Only comforts, and used where they exist.
    settings: { polyfills: ["navigator.wakeLock", "Notification"], "es-x": { aggressive: true } },
    rules: {
      // Newer than ES2022, but in every supported browser.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      // Older, but not in Safari before 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      eqeqeq: ["error", "smart"],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
];
