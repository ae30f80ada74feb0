import { unzipSync } from 'fflate';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { manifest } from '../../scripts/local/manifest.ts';
import { inProject } from '../../scripts/project.ts';
import { useAws } from '../support/aws.ts';
import { sampleEvent } from '../support/events.ts';
import { launch, tempDir } from '../support/processes.ts';

const aws = useAws();

// CI runs this a second time, with LAMBDA_NODE set to a Node 24.
const node = process.env.LAMBDA_NODE ?? process.execPath;

it.each([
  ['straight', { straight: true }],
  ['expectation', { rounded: 9 }],
])('answers and logs the sample event from the zip of %s, outside the checkout', async (name, answer) => {
  const { handler, package: packaging } = manifest.functions[name];
  const cwd = tempDir();
  for (const [file, bytes] of Object.entries(unzipSync(readFileSync(inProject(packaging.artifact))))) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), bytes);
  }
  const [module, exported] = handler.split('.');
  const script = `const { ${exported} } = await import('./${module}.js');
    console.log(JSON.stringify({ version: process.version, ...(await ${exported}(${JSON.stringify(sampleEvent(name))})) }));`;
  const { stdout, stderr } = await launch(node, ['--input-type=module', '-e', script], { cwd }).done;

  const { version, body } = JSON.parse(stdout.trim().split('\n').at(-1));
  expect(JSON.parse(body), stderr).toMatchObject({ ...answer, id: (await aws.items())[0].id.S });
  if (process.env.LAMBDA_NODE) expect(version).toMatch(/^v24\./);
});
