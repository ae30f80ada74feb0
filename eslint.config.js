import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports run one way: a folder of lib/ may use only the layers before its own. docs/architecture.md has the same list. */
const LAYERS = [
  ['cards', 'keys'],
  ['straight', 'niuniu', 'schema'],
  ['queries'],
  ['audit'],
  ['batch', 'log'],
  ['jobs'],
  ['http', 'aws'],
  ['cli'],
];

/** These run in a browser too. */
const WITHOUT_NODE = ['cards', 'straight', 'niuniu', 'schema', 'queries', 'audit'];

const layerRules = LAYERS.flatMap((folders, depth) =>
  folders.map((folder) => {
    const others = [...LAYERS.slice(depth).flat(), 'functions', 'scripts', 'web'].filter((name) => name !== folder);
    const regex = [
      `^(\\.\\.\\/)+(${others.join('|')})\\/`,
      ...(folder === 'aws' ? [] : ['^@aws-']),
      ...(WITHOUT_NODE.includes(folder) ? ['^node:'] : []),
    ].join('|');
    const message = `lib/${folder} may not import this: see docs/architecture.md.`;
    return {
      files: [`lib/${folder}/**`],
      rules: {
        'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
        'no-restricted-syntax': ['error', { selector: `ImportExpression[source.value=/${regex}/]`, message }],
      },
    };
  }),
);

export default defineConfig(
  { ignores: ['dist', '.local', '.serverless*', '.cache', '**/*.generated.ts'] },
  js.configs.recommended,
  {
    files: ['lib/**', 'functions/**', 'scripts/**', 'bench/**/*.ts', 'web/**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'no-undef': 'off',
      // Bytes read from a buffer are plain numbers, and are compared with the Byte enum.
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
      // Indexed reads in the look-up kernels are in range by construction.
      '@typescript-eslint/no-non-null-assertion': 'off',
      // The order of the library's overloads keeps released programs compiling: see lib/queries/narrow.ts.
      '@typescript-eslint/unified-signatures': 'off',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
    },
  },
  {
    files: ['{lib,functions,scripts,bench,web}/**/*.{ts,tsx}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['tests/**', '*.config.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['lib/**'],
    ignores: ['lib/cli/**'],
    rules: { 'no-restricted-properties': ['error', { object: 'process', property: 'env' }] },
  },
  layerRules,
);
