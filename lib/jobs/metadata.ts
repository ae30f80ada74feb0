import { batchFields } from '../batch/options.ts';
import { fromText } from '../queries/from-text.ts';
import type { Query } from '../queries/query.ts';

/** What upload tools add by themselves, and `x-` for a user's own notes. Any other unknown name may be a typing slip. */
const NOT_AN_OPTION =
  /^(x-|s3cmd-|s3b-|cb-|file-|user-agent|src_last_modified|([abcm]time|md5chksum|sha256|uid|gid|mode)$)/;

/** The options in an object's metadata. S3 lowers the case of names, so `maxrank` and `max-rank` both mean `maxRank`. */
export function optionsOf(metadata: Readonly<Record<string, string>>, query: Query): Record<string, unknown> {
  const schema = batchFields(query);
  const fieldFor = (name: string): string =>
    Object.keys(schema.entries).find((field) => field.toLowerCase() === name.toLowerCase().replace(/[-_]/g, '')) ??
    name;
  const options = Object.entries(metadata).filter(([name]) => !NOT_AN_OPTION.test(name));
  return fromText(schema, Object.fromEntries(options.map(([name, value]) => [fieldFor(name), decodeWords(value)])));
}

/** S3 returns a value that is not ASCII as RFC 2047 encoded words. */
function decodeWords(value: string): string {
  return value.replace(/=\?utf-8\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?/gi, (_, scheme: string, text: string) => {
    if (scheme.toLowerCase() === 'b') return Buffer.from(text, 'base64').toString();
    const bytes = text
      .replaceAll('_', ' ')
      .replace(/=([0-9a-f]{2})/gi, (__, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    return Buffer.from(bytes, 'latin1').toString();
  });
}
