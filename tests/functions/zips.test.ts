import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { manifest } from '../../scripts/local/manifest.ts';
import { inProject } from '../../scripts/project.ts';
import { useAws } from '../support/aws.ts';
import { sampleEvent } from '../support/events.ts';
import { unzipInto } from '../support/lambda-runtime.ts';
import { launch, tempDir } from '../support/processes.ts';

const aws = useAws();

// A quick check that needs no tools. tests/stack/deployment.test.ts runs every zip as Lambda would.
it.each([
  ['straight', { straight: true }],
  ['expectation', { rounded: 9 }],
])('answers and logs the sample event from the zip of %s, outside the checkout', async (name, answer) => {
  const { handler, package: packaging } = manifest.functions[name];
  const cwd = unzipInto(tempDir(), readFileSync(inProject(packaging.artifact)));
  const [module, exported] = handler.split('.');
  const script = `const { ${exported} } = await import('./${module}.js');
    console.log(JSON.stringify(await ${exported}(${JSON.stringify(sampleEvent(name))})));`;
  const { stdout, stderr } = await launch(process.execPath, ['--input-type=module', '-e', script], { cwd }).done;

  const { body } = JSON.parse(stdout.trim().split('\n').at(-1));
  expect(JSON.parse(body), stderr).toMatchObject({ ...answer, id: (await aws.items())[0].id.S });
});
