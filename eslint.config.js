import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  typescript.configs.strict,
  // Callbacks in browser tests run in the page.
  { files: ["tests/browser/**", "tests/bench/**"], rules: { "no-undef": "off" } },
  {
    files: ["web/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
