import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Build elements with h(), so that users' text stays text.",
        },
        {
          selector: "CallExpression[callee.name='t'][arguments.0.type!='Literal']",
          message: "t() takes a literal string, or the catalogue cannot find it.",
        },
        {
          selector:
            "CallExpression[callee.name='plural']:matches([arguments.0.type!='Literal'], [arguments.1.type!='Literal'])",
          message: "plural() takes two literal strings, or the catalogue cannot find them.",
        },
      ],
    },
  },
];
