import { buildAll } from './build/all.ts';
import { runScript } from './project.ts';

await runScript(buildAll);
