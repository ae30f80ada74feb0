// A loader with which Node runs TypeScript as it runs the built code. vitest.config.ts says for which files, and why.
import { transform } from 'esbuild';
import { readFile } from 'node:fs/promises';
import { URL } from 'node:url';

export async function load(url, context, nextLoad) {
  if (!url.endsWith('.ts')) return nextLoad(url, context);
  const options = { loader: 'ts', target: 'node20' };
  const { code } = await transform(await readFile(new URL(url)), options);
  return { format: 'module', source: code, shortCircuit: true };
}
