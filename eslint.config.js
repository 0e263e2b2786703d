import js from "@eslint/js";
import globals from "globals";

const writesHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: use textContent or the helpers in dom.js.",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-alert": "error", "no-restricted-properties": ["error", ...writesHtml] },
  },
];
