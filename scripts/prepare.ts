// npm runs this before it packs the project, which includes an install from a git URL.
import { ensureBuilt } from './build/all.ts';
import { runScript } from './project.ts';

await runScript(ensureBuilt);
