import { parseKeyRing, type KeyRing } from '../../lib/keys/keys.ts';
import { UsageError } from '../project.ts';
import { manifest } from './manifest.ts';

/** The entries of the keys "local" and "local-admin". */
export const WELL_KNOWN_KEYS = String(manifest.params.local.keys);

export interface Keys {
  readonly ring: KeyRing;
  /** The flag that gives them to the framework. */
  readonly flag: string;
}

/** Checks entries that a user gave in `source`, a flag or a variable. */
export function readKeys(entries: string, source: string): Keys {
  try {
    return { ring: parseKeyRing(entries), flag: `--param=keys=${entries.trim().replace(/[\s,]+/g, ',')}` };
  } catch (error) {
    throw new UsageError(`${source}: ${(error as Error).message}`);
  }
}

export interface LocalKeys extends Keys {
  /** The names of those that KEYS adds. */
  readonly added: readonly string[];
}

export function localKeysFromEnv(): LocalKeys {
  const entries = process.env.KEYS ?? '';
  const added = [...readKeys(entries, 'KEYS').ring.values()].map(({ name }) => name);
  return { ...readKeys(`${WELL_KNOWN_KEYS},${entries}`, 'KEYS'), added };
}
