import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { inProject, ROOT } from '../project.ts';

/** The library stays one module a file, so that a user's bundler can leave out what they do not import. */
export function buildLibrary(): void {
  rmSync(inProject('dist/lib'), { recursive: true, force: true });
  const tsc = inProject('node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', inProject('tsconfig.library.json')], { stdio: 'inherit' });
}

/** Bundled, since loading our modules one by one would take a good part of a short run. */
export async function buildCommand(): Promise<void> {
  rmSync(inProject('dist/cli'), { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: { bullrun: 'lib/cli/main.ts' },
    outdir: 'dist/cli',
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    target: 'node20',
  });
}
