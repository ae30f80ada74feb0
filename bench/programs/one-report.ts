// The processor time that the function `report` takes for one day. The emulator's own time is not in it.
import { pathToFileURL } from 'node:url';

type Handler = (event: object) => Promise<{ reports: [{ calls: number }] }>;

const { handler } = (await import(pathToFileURL('dist/functions/report/index.js').href)) as { handler: Handler };
const before = process.cpuUsage();
const [{ calls }] = (await handler({ day: '2026-12-24' })).reports;
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ calls, cpuMs: (user + system) / 1000 }));
