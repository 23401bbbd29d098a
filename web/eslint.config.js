import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  { files: ["fluidsynth-imports.js"], languageOptions: { globals: { addToLibrary: "readonly" } } },
  {
    files: ["{bench,src,tests,tools}/**/*.{js,ts}", "*.config.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    // tsc knows which names exist.
    rules: { "no-undef": "off" },
  },
);
