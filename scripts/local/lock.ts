import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../project.ts';

export class DataDirInUse extends UsageError {}

/** LevelDB allows one process at a time, and dynalite reports a second one only by crashing. */
export function lockDataDir(dataDir: string): () => void {
  const file = join(dataDir, 'owner.pid');
  const inUse = new DataDirInUse(
    `Another stack is using ${dataDir}. Stop it, or set DATA_DIR to another folder. If there is none, delete ${file}.`,
  );
  if (existsSync(file) && !isRunning(Number(readFileSync(file, 'utf8')))) rmSync(file, { force: true });
  try {
    writeFileSync(file, String(process.pid), { flag: 'wx' });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? inUse : error;
  }
  return () => rmSync(file, { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}
