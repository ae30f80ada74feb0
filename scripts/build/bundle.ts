import type { BuildOptions } from 'esbuild';
import { ROOT } from '../project.ts';

/** ES modules for Node, split so that a dynamic import costs nothing until it runs. */
export const NODE_BUNDLE = {
  absWorkingDir: ROOT,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // The SDK's ES modules tree-shake, and its CommonJS build does not.
  mainFields: ['module', 'main'],
  // CommonJS libraries still call `require` for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  metafile: true,
} satisfies BuildOptions;
