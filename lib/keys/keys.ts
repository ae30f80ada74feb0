import { createHash, randomBytes } from 'node:crypto';

export type Role = 'caller' | 'admin';

export interface KeyHolder {
  readonly name: string;
  readonly role: Role;
}

/** A deployed stack knows a key only by its SHA-256 digest. */
export type KeyRing = ReadonlyMap<string, KeyHolder>;

export const KEY_NAME = /^[\w.-]{1,40}$/;
const ENTRY = /^([^:]+):(caller|admin):([0-9a-f]{64})$/;
const PREFIX = 'bullrun_';
/** A whole key, or what a message has left of one. A name such as bullrun_hands is neither. */
const ANY_KEY = /bullrun_(?:[\w-]{30,}|[\w-]*(?=…|"\.\.\.))/g;
const SHORTEST_SECRET = 8;

/** The prefix lets `hideKeys`, and secret scanners, know a key on sight. */
export function makeKey(): string {
  return PREFIX + randomBytes(32).toString('base64url');
}

export function digestOf(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}

export function formatEntry({ name, role }: KeyHolder, key: string): string {
  return `${name}:${role}:${digestOf(key)}`;
}

/** Reads `NAME:ROLE:DIGEST,...`. A bad entry is named by its place, since it may be a key pasted by mistake. */
export function parseKeyRing(text: string): KeyRing {
  const entries = text.split(/[\s,]+/).filter(Boolean);
  return new Map(
    entries.map((entry, index) => {
      const [, name = '', role, digest = ''] = ENTRY.exec(entry) ?? [];
      if (!KEY_NAME.test(name)) {
        throw new Error(`Entry ${index + 1} of the keys is not NAME:ROLE:DIGEST, as "npm run key" prints it.`);
      }
      return [digest, { name, role: role as Role }];
    }),
  );
}

/** Blanks keys that a caller put in the wrong place: any that we could have made, and the one they `presented`. */
export function hideKeys(text: string, presented?: string): string {
  const hidden = text.replace(ANY_KEY, '[key]');
  return presented !== undefined && presented.length >= SHORTEST_SECRET
    ? hidden.replaceAll(presented, '[key]')
    : hidden;
}
