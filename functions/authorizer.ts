import { authorize } from '../lib/http/authorize.ts';
import { parseKeyRing } from '../lib/keys/keys.ts';

export const handler = authorize(parseKeyRing(process.env.KEYS ?? ''));
