import { mkdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { ensureBuilt } from '../scripts/build/all.ts';
import { forgetAwsAccount } from '../scripts/local/environment.ts';
import { runScript, UsageError } from '../scripts/project.ts';
import { SCRATCH } from './measure.ts';
import { missed } from './report.ts';
import { batch } from './sections/batch.ts';
import { handlers } from './sections/handlers.ts';
import { load } from './sections/load.ts';
import { odds } from './sections/odds.ts';
import { scaling } from './sections/scaling.ts';
import { straight } from './sections/straight.ts';

const SECTIONS = new Map(Object.entries({ batch, straight, odds, handlers, scaling, load }));

await runScript(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : [...SECTIONS.keys()];
  if (!names.every((name) => SECTIONS.has(name)))
    throw new UsageError(`Usage: npm run bench -- [${[...SECTIONS.keys()].join('] [')}]`);
  await ensureBuilt();
  forgetAwsAccount();

  rmSync(SCRATCH, { recursive: true, force: true });
  mkdirSync(SCRATCH, { recursive: true });
  console.log(
    `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'an unknown processor'}`,
  );
  try {
    for (const name of names) await SECTIONS.get(name)!();
  } finally {
    rmSync(SCRATCH, { recursive: true, force: true });
  }
  console.log(missed.length === 0 ? '\nEvery target that was measured is met.' : `\nMissed: ${missed.join('; ')}.`);
});
