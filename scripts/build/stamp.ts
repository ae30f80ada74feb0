// A digest of the sources, kept beside the build that was made from them.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { inProject } from '../project.ts';

const STAMP = inProject('dist/.sources');

export function isBuilt(): boolean {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === digestOfSources();
}

export function removeStamp(): void {
  rmSync(STAMP, { force: true });
}

export function writeStamp(): void {
  writeFileSync(STAMP, digestOfSources());
}

function digestOfSources(): string {
  const sources = ['lib', 'functions', 'web', 'scripts/build'].flatMap((folder) =>
    readdirSync(inProject(folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.(tsx?|css|html|json)$/.test(file))
      .map((file) => `${folder}/${file}`),
  );
  const hash = createHash('sha256');
  for (const file of [
    ...sources.sort(),
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'tsconfig.library.json',
  ]) {
    hash.update(file).update(readFileSync(inProject(file)));
  }
  return hash.digest('hex');
}
