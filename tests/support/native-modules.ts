// Vitest turns each use of an import into a getter, which makes hot loops far slower. So the library, and the literal
// rules that it is held to, are compiled before the run, and Node loads them as it loads the built code.
import { transformSync } from 'esbuild';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { inProject } from '../../scripts/project.ts';

const FOLDER = '.cache/native';
const RULES = ['literal', 'rule-book', 'dealing', 'paying', 'bidding'].map((name) => `tests/support/${name}.ts`);

function compile(file) {
  const { code } = transformSync(readFileSync(inProject(file), 'utf8'), { loader: 'ts', target: 'node20' });
  const compiled = inProject(FOLDER, file.replace(/ts$/, 'js'));
  mkdirSync(dirname(compiled), { recursive: true });
  writeFileSync(compiled, code.replace(/(?<="\.[^"]+\.)ts"/g, 'js"'));
  return compiled;
}

export function nativeModules() {
  const library = readdirSync(inProject('lib'), { recursive: true }).map((file) => `lib/${file}`);
  const files = [...library.filter((file) => /(?<!\.d)\.ts$/.test(file)), ...RULES];
  const compiled = new Map(files.map((file) => [inProject(file), compile(file)]));
  return {
    name: 'native-modules',
    enforce: 'pre',
    config: () => ({ test: { server: { deps: { external: [/\/dist\//, new RegExp(`/${FOLDER}/`)] } } } }),
    resolveId: (source, importer) => importer && compiled.get(resolve(dirname(importer), source)),
  };
}
