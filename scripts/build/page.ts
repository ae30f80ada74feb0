import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { inProject, ROOT } from '../project.ts';
import { licencesOf } from './package.ts';

/** Writes `dist/page/index.html`, and the module by which the `page` function has it too. */
export async function buildPage(): Promise<void> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['web/main.tsx', 'web/page.css'],
    outdir: 'dist/page',
    bundle: true,
    minify: true,
    charset: 'utf8',
    // The browsers of 2021. This lowers syntax, and web/main.tsx fills in the methods that they lack.
    target: ['chrome88', 'firefox85', 'safari14.1'],
    write: false,
    metafile: true,
  });
  const [script = '', style = ''] = ['.js', '.css'].map(
    (end) => outputFiles.find(({ path }) => path.endsWith(end))!.text,
  );

  const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    'worker-src blob:',
    'img-src data:',
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

  // Functions, since `$` means something in a replacement that is text.
  const page = readFileSync(inProject('web/index.html'), 'utf8')
    .replace('{policy}', policy)
    .replace('<style>', () => `<style>${style}`)
    .replace('<script>', () => `<script>${script}`);
  const html = `${page}<!--\n${licencesOf(metafile).replaceAll('--', '-')}\n-->\n`;

  mkdirSync(inProject('dist/page'), { recursive: true });
  writeFileSync(inProject('dist/page/index.html'), html);
  writeFileSync(
    inProject('functions/wiring/page.generated.ts'),
    `// Written by scripts/build/page.ts.\nexport const PAGE = ${JSON.stringify({ html, policy })};\n`,
  );
}
