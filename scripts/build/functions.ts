import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { inProject } from '../project.ts';
import { NODE_BUNDLE } from './bundle.ts';

export const FUNCTION_NAMES = readdirSync(inProject('functions'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.slice(0, -'.ts'.length));

/** A fixed time keeps a zip's bytes the same from build to build, so that an unchanged function is not redeployed. */
const ZIP_TIME = new Date(2020, 0, 1);

/** Writes `dist/functions/NAME/index.js`, and beside that folder `NAME.zip` and esbuild's `NAME.meta.json`. */
export async function buildFunction(name: string): Promise<void> {
  const folder = `dist/functions/${name}`;
  rmSync(inProject(folder), { recursive: true, force: true });
  const { metafile } = await build({
    ...NODE_BUNDLE,
    entryPoints: { index: `functions/${name}.ts` },
    outdir: folder,
    minify: true,
  });
  writeFileSync(inProject(folder, 'package.json'), '{"type":"module"}\n');
  writeFileSync(inProject(`${folder}.meta.json`), JSON.stringify(metafile));

  // The zip keeps the folder's path, so that one `handler` setting serves both AWS and the local stack.
  const files = readdirSync(inProject(folder)).map((file) => `${folder}/${file}`);
  const entries = Object.fromEntries(files.map((file) => [file, readFileSync(inProject(file))]));
  writeFileSync(inProject(`${folder}.zip`), zipSync(entries, { mtime: ZIP_TIME, os: 3, attrs: 0o644 << 16 }));
}
