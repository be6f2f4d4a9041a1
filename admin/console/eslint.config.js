import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import ts from "typescript-eslint";

export default [
  { ignores: ["src/api/schema.d.ts"] },
  js.configs.recommended,
  {
    files: ["build.mjs", "tests/**/*.js"],
    languageOptions: { globals: { console: true, process: true, URL: true } },
  },
  ...ts.config({
    files: ["src/**/*.{ts,tsx}"],
    extends: ts.configs.recommendedTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "react-hooks": hooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: false }],
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(JSXIdentifier, Identifier)[name=/^(dangerouslySetInnerHTML|innerHTML)$/]",
          message: "What customers write is only ever text.",
        },
      ],
    },
  }),
];
