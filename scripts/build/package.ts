import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { inProject } from '../project.ts';

/** The library stays one module a file, so that a user's bundler can leave out what they do not import. */
export function buildLibrary(): void {
  rmSync(inProject('dist/lib'), { recursive: true, force: true });
  const tsc = inProject('node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', inProject('tsconfig.library.json')], { stdio: 'inherit' });
}
