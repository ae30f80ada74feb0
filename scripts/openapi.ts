import { writeFileSync } from 'node:fs';
import { ensureBuilt } from './build/all.ts';
import { inProject, runScript } from './project.ts';

await runScript(async () => {
  // The queries import the table, which the build writes.
  await ensureBuilt();
  const { openApiDocument } = await import('./openapi/document.ts');
  writeFileSync(inProject('docs/openapi.json'), `${JSON.stringify(openApiDocument(), null, 2)}\n`);
});
