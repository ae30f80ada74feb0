import { buildFunction, FUNCTION_NAMES } from './functions.ts';
import { buildCommand, buildLibrary } from './package.ts';
import { buildPage } from './page.ts';
import { isBuilt, removeStamp, writeStamp } from './stamp.ts';
import { writeTable } from './table.ts';

export async function buildAll(): Promise<void> {
  removeStamp();
  writeTable();
  await buildPage();
  await Promise.all([...FUNCTION_NAMES.map(buildFunction), buildCommand()]);
  await buildLibrary();
  writeStamp();
}

/** Leaves a current build alone, which is quicker and does not disturb a stack that is running from it. */
export async function ensureBuilt(): Promise<void> {
  if (isBuilt()) return;
  console.error('Building...');
  await buildAll();
}
